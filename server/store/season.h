/* Scores compare only within a season. A run belongs to the one in which it began. */
#pragma once

/* The first release was season 1. Raise this when the tower is rebalanced, and never for a bug fix:
 * it is apart from the version of the rules. */
enum { SEASON_CURRENT = 2 };
