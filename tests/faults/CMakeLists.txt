add_library(test_workload STATIC disk_image.c disk_trace.c workload.c)
target_link_libraries(test_workload PUBLIC test_archive)
mischief_test(power_cuts USES test_workload)

add_library(test_crowd STATIC books.c bot.c crowd.c guest.c vt52.c)
target_link_libraries(test_crowd PUBLIC test_visitor mischief_brain)
add_dependencies(test_crowd mischief)
mischief_test(kills USES test_crowd)
