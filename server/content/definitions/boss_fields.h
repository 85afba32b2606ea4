/* Readers, for field.h's tables, of a monster's ward and phases. */
#pragma once

#include "server/content/reading/field.h"

void field_ward(const struct reading *reading);
void field_phases(const struct reading *reading);
