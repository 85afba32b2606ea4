add_library(test_tower STATIC tower.c)
target_link_libraries(test_tower PUBLIC test_campaigns test_support)

mischief_test(floors departments own_departments USES test_tower)
mischief_test(forks lairs USES test_scene)
