add_library(test_caller STATIC caller.c rig.c)
target_link_libraries(test_caller PUBLIC mischief_gateway test_arena test_loopback PkgConfig::qrencode)

mischief_test(first_bytes https invitation page requests websockets USES test_caller)
