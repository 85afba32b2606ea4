add_library(test_archive STATIC archive.c disk.c)
target_link_libraries(test_archive PUBLIC mischief_store test_support)

mischief_test(accounts_and_runs contests diagnosis durability input_log keys leaderboard USES test_archive)
mischief_test(replaying USES test_archive test_arena mischief_content mischief_save)
mischief_test(formats USES mischief_client_cli)

add_executable(mischief-store-bench EXCLUDE_FROM_ALL benchmark.c)
target_link_libraries(mischief-store-bench PRIVATE test_archive)
