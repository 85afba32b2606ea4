/* The state folders of the servers that this user is running, so that their client can find one
 * wherever it is. Each is a symbolic link in $XDG_STATE_HOME/mischief-hosted. A crash leaves its
 * link, so ask the server before believing one. */
#pragma once

#include "common/base/vec.h"

/* The state of the packaged service. It belongs to another user, so it is not in the list. */
#define HOSTED_SERVICE_FOLDER "/var/lib/mischief"

typedef VEC(char *) hosted_folders;

/* Conveniences, which cannot fail: a service has no home to write in. */
void hosted_add(const char *state_folder);
void hosted_remove(const char *state_folder);

/* Appends the folders, the latest to start first. The caller frees each. */
void hosted_list(hosted_folders *folders);
