add_library(test_recording STATIC recording.c)
target_link_libraries(test_recording PUBLIC mischief_drivers mischief_league)

mischief_test(files USES test_recording)
mischief_test(servers USES test_recording test_lab)
add_test(NAME league.local COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/local ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
