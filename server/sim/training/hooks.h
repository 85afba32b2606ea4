/* Runs the hooks of definitions/hook.h. An event only queues the hooks that it meets, and the turn
 * runs them once the action, or the monsters' answer to it, is over. So no effect lands in the
 * middle of a blow, and a condition sees the monster as it was before the blow.
 *
 * Their effects are the owner's own, and so spare friends and obey the stand-off. They set off no
 * hook but those for a kill, and the queue is short, so hooks cannot loop. */
#pragma once

#include "server/sim/world/world.h"

/* `target` may be null. `at` is where the effects centre, unless the target lives. */
void hooks_raise(struct world *world, struct character *who, enum hook_event event,
                 struct monster *target, struct pos at);
/* Whether the character has a hook that answers the event with such an effect. */
bool hooks_would(const struct character *who, enum hook_event event, enum effect_kind kind);
/* Each kit, course or piece of gear that has a wait worth planning round, with the turns left:
 * "Door Policy 5,Emergency Exits 120". As many as fit. */
void hooks_list_cooling(const struct character *who, char words[WORDS_BYTES]);
/* Call it before the dead are swept away. Returns whether any was queued. */
bool hooks_run(struct world *world);
