/* A folder for one test's files. */
#pragma once

/* Makes a new folder under $TMPDIR. The caller passes it to scratch_remove(). */
char *scratch_make(void);
/* Removes the folder with all that is in it, and frees its path. */
void scratch_remove(char *folder);
