add_library(test_attempt STATIC attempt.c)
target_link_libraries(test_attempt PUBLIC mischief_content test_support)

mischief_test(bundles loading problems USES test_attempt)
