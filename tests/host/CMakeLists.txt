add_library(test_arena STATIC arena.c)
target_link_libraries(test_arena PUBLIC test_lab)

mischief_test(parts USES mischief_host)
mischief_test(access bounds crowd durability limits passes protocol running social USES test_arena mischief_save)
mischief_test(soak USES test_lab mischief_brain)
mischief_test(comeback USES test_arena mischief_save PkgConfig::zlib)
mischief_test(adoption USES test_arena test_loopback mischief_host)
mischief_test(returning skipping USES test_arena)
