/* The definitions that entities and rules call for, added to the campaign where it lacks them.
 * Names are ones that the context keeps. */
#pragma once

#include "server/content/entities/entity.h"

/* A defined item, else a keepsake. */
int entity_defs_item(struct load_context *context, const struct location *where, char *name);
/* The entity's kind, or a plain hunter, with any numbers of its own. DEF_ROLL where it has
 * neither name nor numbers. */
int entity_defs_monster(struct load_context *context, const struct entity *entity);
/* Sets the numbers of new characters, if this `player` entity has any. */
void entity_defs_player(struct load_context *context, const struct entity *entity);
