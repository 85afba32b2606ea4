/* The last step of a designed level or a vault, once its map and all of its entities are read. */
#pragma once

#include "server/content/entities/builder.h"

/* Resolves references, puts the entities in the builder's plan, and settles the start. */
void entities_place(struct load_context *context, struct plan_builder *builder);
