add_library(test_scene STATIC level.c scene.c)
target_link_libraries(test_scene PUBLIC test_campaigns mischief_save test_support)

mischief_test(clock combat friends fairness things tables building stealth tickets tricks building_clock monsters chores caution chore_properties
              properties USES test_scene)
mischief_test(gear kits predictable building_chores building_limits openings USES test_scene)
mischief_test(bosses USES test_scene)
mischief_test(training stock_courses USES test_scene)
mischief_test(teamwork party_rules USES test_scene)
mischief_test(cuts endings USES test_scene)
