/* Vaults: drawn rooms, in vaults/ of any layer, that generated floors may have set in. A later
 * layer's file replaces an earlier one of the same name. */
#pragma once

#include "server/content/reading/context.h"

void vaults_load(struct load_context *context);
