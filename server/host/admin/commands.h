/* What a running server does for `mischief-server admin`. A command is a row in commands.c, and one
 * in server/cli/admin.c for its usage. Each ends in admin_answer(). */
#pragma once

#include "server/host/admin/socket.h"

void admin_perform(struct admin_call *call);

/* league.c */
void admin_league_invite(struct admin_call *call);
void admin_league_status(struct admin_call *call);
void admin_league_retry(struct admin_call *call);
void admin_league_members(struct admin_call *call);
void admin_league_scores(struct admin_call *call);
void admin_league_remove(struct admin_call *call);
void admin_league_close(struct admin_call *call);

/* players.c */
void admin_kick(struct admin_call *call);
void admin_ban(struct admin_call *call);
void admin_unban(struct admin_call *call);
void admin_link(struct admin_call *call);
void admin_revoke(struct admin_call *call);
void admin_rename(struct admin_call *call);
void admin_release(struct admin_call *call);
