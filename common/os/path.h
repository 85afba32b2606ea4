/* Where things are kept. The caller frees every path returned. */
#pragma once

#include "common/os/failure.h"

enum xdg_folder {
    XDG_CONFIG, /* $XDG_CONFIG_HOME, else ~/.config */
    XDG_DATA,   /* $XDG_DATA_HOME, else ~/.local/share */
    XDG_STATE,  /* $XDG_STATE_HOME, else ~/.local/state */
};

/* `name`, such as "mischief/settings.json", under that folder. Null for a user with no home. */
char *path_xdg(enum xdg_folder folder, const char *name, struct failure *failure);

__attribute__((returns_nonnull)) char *path_join(const char *folder, const char *name);
/* The folder that holds `path`: "." for a bare name. */
__attribute__((returns_nonnull)) char *path_parent(const char *path);

/* Makes the folder and any missing parents, for their owner alone (mode 0700). A folder that is
 * already there keeps its mode. */
bool path_make_private_folder(const char *path, struct failure *failure);
