/* Words for things, so that nobody has to look anything up. Each appends paragraphs to `text`. */
#pragma once

#include "server/sim/world/world.h"

/* With what would change if the viewer equipped it. */
void describe_item(const struct world *world, const struct character *viewer,
                   const struct item *item, struct buf *text);
/* With a forecast of the fight, which also goes into `look` as numbers. */
void describe_monster(const struct world *world, const struct character *viewer,
                      const struct monster *monster, struct look *look, struct buf *text);
void describe_material(const struct floor *floor, const struct material_def *def, struct buf *text);
/* A sentence for each, after a space. */
void describe_perks_and_hooks(const struct character *viewer, const int perks[PERK_COUNT],
                              const hook_list *hooks, struct buf *text);
void describe_course(const struct character *viewer, const struct course_def *course,
                     struct buf *text);
/* `most` is the harm that the telegraphed blow can do. */
void describe_blow(const struct campaign *campaign, const struct behaviour *behaviour, int most,
                   struct buf *text);
void describe_boss(const struct floor *floor, const struct monster *monster, struct buf *text);
