/* A campaign's levels: those that its campaign.json lists, else its maps in name order. */
#pragma once

#include "server/content/entities/builder.h"

/* One for each of the campaign's levels. That of a generated level has only its location. */
typedef VEC(struct plan_builder) builder_list;

/* Also gives the campaign its title and text. The caller frees each builder, and the list. */
void levels_load(struct load_context *context, builder_list *builders);
