/* mischief scores */
#pragma once

/* Returns the status to exit with. */
int scores_main(int argc, char **argv);
