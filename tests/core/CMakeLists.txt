mischief_test(core USES mischief_core test_fake_driver test_ui_rig)
