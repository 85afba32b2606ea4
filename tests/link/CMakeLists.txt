# The benchmark uses the proxy too, and so it does without Check.
add_library(test_proxy STATIC proxy.c)
target_link_libraries(test_proxy PUBLIC mischief_net)
add_library(test_network STATIC mock.c)
target_link_libraries(test_network PUBLIC test_loopback test_proxy)
mischief_test(lookup memory_stick trust USES mischief_client_cli test_network)
mischief_test(https resume USES mischief_link test_lab test_network)
add_test(NAME link.commands
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/commands ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
