add_library(test_scene STATIC level.c scene.c)
target_link_libraries(test_scene PUBLIC test_campaigns mischief_save test_support)

mischief_test(actors/bosses actors/combat actors/endings actors/monsters actors/stealth actors/tricks
              building/building_limits building/fire building/shoves building/underfoot_and_air
              building/water
              chores/building_chores chores/caution chores/chore_properties chores/chores
              items/gear items/things
              party/fairness party/friends party/joining_in party/leaving party/teamwork
              time/batches time/building_clock time/clock
              training/kits training/stock_courses training/training
              view/openings view/predictable view/tables
              world/cuts world/party_rules world/properties world/tickets
              USES test_scene)
