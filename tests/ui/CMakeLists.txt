add_library(test_ui_rig STATIC rig.c latency/far_server.c)
target_link_libraries(test_ui_rig PUBLIC mischief_tty test_support)

mischief_test(aiming building courses dangers feel keyboard monkey parts passes playing
              returning screens settings signs sizes teamwork touch
              latency/bursts latency/chore_pace latency/prediction
              USES test_ui_rig)
