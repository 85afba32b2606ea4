# For tests/packages/run, which ctest does not call.
add_executable(browser_in_terminal browser_in_terminal.c)
target_link_libraries(browser_in_terminal PRIVATE test_chromium)
