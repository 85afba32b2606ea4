add_executable(record_runs record.c)
target_link_libraries(record_runs PRIVATE test_recording)

# tests/determinism/run compiles this one again in each of its ways.
add_executable(write_snapshots snapshots.c)
target_link_libraries(write_snapshots PRIVATE mischief_league)
