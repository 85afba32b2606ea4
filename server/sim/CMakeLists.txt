mischief_module(sim
  SOURCES
    absence.c actor.c character.c clock.c combat.c crew.c wounds.c
    defs.c fate.c fixtures.c flood.c floor.c fold.c fov.c
    harm.c hazard.c item.c legend.c monster.c news.c pack.c party.c passage.c populate.c reach.c
    script.c sight.c sim.c spawn.c spot.c terrain.c turn.c upkeep.c work.c world.c
    ai/ai.c ai/attacks.c ai/moves.c ai/steps.c
    commands/ability.c commands/aim.c commands/bump.c commands/caution.c commands/commands.c
    commands/equip.c
    commands/explore.c commands/fight.c commands/follow.c commands/give.c commands/give_up.c
    commands/move.c commands/point.c commands/route.c commands/run.c commands/stairs.c
    commands/throw.c commands/travel.c commands/use.c commands/wait.c
    effects/belongings.c effects/body.c effects/brood.c effects/effects.c effects/lore.c
    effects/minds.c effects/motion.c
    view/describe_item.c view/describe_monster.c view/events.c view/look.c view/things.c
    view/view.c
  USES mischief_model)
include(gen/sources.cmake)
