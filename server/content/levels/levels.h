/* A campaign's levels: those that its campaign.json lists, else its maps in name order. */
#pragma once

#include "server/content/entities/plan_builder.h"

/* One for each of the campaign's levels. That of a generated level has only its site. */
typedef VEC(struct draft) draft_list;

/* Also gives the campaign its title and text. The caller frees each draft, and the list. */
void levels_load(struct loader *loader, draft_list *drafts);
