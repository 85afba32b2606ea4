add_library(test_ui_rig STATIC rig.c)
target_link_libraries(test_ui_rig PUBLIC mischief_tty test_support)

mischief_test(parts keyboard settings feel playing screens monkey USES test_ui_rig)
mischief_test(dangers building USES test_ui_rig)
mischief_test(latency USES test_ui_rig)
mischief_test(passes returning USES test_ui_rig)
mischief_test(sizes touch USES test_ui_rig)
mischief_test(teamwork USES test_ui_rig)
