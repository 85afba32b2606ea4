add_library(test_loopback STATIC loopback.c)
target_link_libraries(test_loopback PUBLIC mischief_net test_support)
mischief_test(invite stream websocket USES test_loopback)
