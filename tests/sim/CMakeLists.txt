add_library(test_scene STATIC level.c scene.c)
target_link_libraries(test_scene PUBLIC test_campaigns mischief_save test_support)

mischief_test(batches bosses building building_chores building_clock building_limits
              caution chore_properties chores clock combat cuts endings fairness friends gear kits
              leaving monsters openings party_rules predictable properties stealth stock_courses
              tables teamwork things tickets training tricks
              USES test_scene)
