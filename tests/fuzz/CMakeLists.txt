add_library(fuzz_targets STATIC files.c game.c league.c port.c screen.c targets.c wire.c)
target_link_libraries(fuzz_targets PUBLIC mischief_client_cli mischief_server_cli
                      test_campaigns test_ui_rig)
mischief_test(corpus USES fuzz_targets)

# The `fuzz` preset compiles everything with Clang's coverage, and tests/fuzz/run uses it.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.c)
target_link_libraries(fuzzer PRIVATE fuzz_targets -fsanitize=fuzzer)
