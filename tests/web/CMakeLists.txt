add_library(test_show STATIC chromium.c show.c)
target_link_libraries(test_show PUBLIC mischief_web test_archive)

mischief_test(browser requests USES test_show)
