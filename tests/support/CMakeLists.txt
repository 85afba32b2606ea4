add_library(test_support STATIC scratch.c suite.c)
target_link_libraries(test_support PUBLIC mischief_base PkgConfig::check)

# The real server, and a client for it.
add_library(test_lab STATIC lab.c peer.c)
target_link_libraries(test_lab PUBLIC test_support mischief_net mischief_proto PkgConfig::sqlite)
add_dependencies(test_lab mischief-server)
if(MISCHIEF_SANITIZE)
  target_compile_definitions(test_lab PRIVATE TEST_SANITIZED)
endif()

add_library(test_campaigns STATIC campaigns.c)
target_link_libraries(test_campaigns PUBLIC mischief_content)
