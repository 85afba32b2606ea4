/* Whether a campaign has a key for each of its locks, since opening one uses a key up. */
#pragma once

#include "server/content/checks/walkthrough.h"

/* Once the walk has been through every level. Says nothing where the keys cannot be counted. */
void key_count_warn(const struct walkthrough *walk, const draft_list *drafts);
