/* The names that players see for kits and campaigns, where scores hold ids. They outlast the
 * content, since scores do. Private to the store. */
#pragma once

#include "common/model/score.h"
#include "server/store/database/db.h"

#define TITLE_KIT "kit"
#define TITLE_CAMPAIGN "campaign"

/* The id that `text` is or names. Text that is neither is left as it is, and matches no score. */
void titles_find(struct db *db, const char *kind, const char *text, char id[static NAME_BYTES]);
/* Every kit, and the campaigns that are on offer or have scores, with their totals on `custom` in
 * `season`, which may be 0 for all. */
void titles_list(struct db *db, int season, struct score_choices *choices);
