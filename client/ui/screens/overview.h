/* The whole floor on the whole screen: cell for cell where it fits, else as a chart. */
#pragma once

#include "client/ui/screen.h"

extern const struct screen overview_screen;
