add_library(test_support STATIC scratch.c suite.c)
target_link_libraries(test_support PUBLIC mischief_base PkgConfig::check)
