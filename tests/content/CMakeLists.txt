add_library(test_attempt STATIC attempt.c)
target_link_libraries(test_attempt PUBLIC test_campaigns test_support)

mischief_test(bundles USES test_attempt mischief_server_cli)
mischief_test(stored USES test_attempt PkgConfig::sqlite PkgConfig::zlib)
mischief_test(bounds USES test_attempt mischief_save)
mischief_test(bottlenecks extremes loading problems stock terrain_looks tiled USES test_attempt)

add_executable(mischief-content-scale EXCLUDE_FROM_ALL scale.c)
target_link_libraries(mischief-content-scale PRIVATE test_campaigns)
