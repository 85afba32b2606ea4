# The brain is a library of its own, so that it cannot reach past the views into the rules.
mischief_module(brain
                SOURCES ambush.c bosses.c brain.c combat.c company.c errands.c footwork.c ploys.c questions.c
                        roaming.c situation.c teamwork.c tickets.c upkeep.c
                USES mischief_model)
mischief_module(drivers
                SOURCES balance.c batch.c builds.c fights.c samples.c swarm.c trial.c verdicts.c
                USES mischief_brain mischief_link mischief_sim m)

add_executable(mischief-bot main.c)
target_link_libraries(mischief-bot PRIVATE mischief_drivers mischief_content)

mischief_test(scenes USES mischief_drivers test_scene)
mischief_test(play USES mischief_drivers test_campaigns test_lab)
add_dependencies(test_bot_play mischief-bot mischief-server)
