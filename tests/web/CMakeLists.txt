add_library(test_chromium STATIC chromium.c)
target_link_libraries(test_chromium PUBLIC test_support mischief_text)

add_library(test_show STATIC show.c)
target_link_libraries(test_show PUBLIC mischief_web test_archive test_chromium)

mischief_test(browser requests USES test_show)
