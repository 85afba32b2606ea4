/* What a guest may ask for: to log in, one session, a terminal, a new size for it, and a shell,
 * which is the game. All else is refused: forwarding, subsystems, variables, a second channel. */
#pragma once

#include "server/ssh/guest_state.h"

/* Answers it and frees it, unless it must wait for the guest's standing. */
void requests_take(struct guest *guest, ssh_message request);
void requests_follow_auth(struct guest *guest, enum auth_step step);
