/* What a running server does for `mischief-server admin`. A command is a row in commands.c, and one
 * in server/cli/admin.c for its usage. Each ends in admin_answer(). */
#pragma once

#include "server/host/admin/socket.h"

void admin_perform(struct admin_call *call);

/* accounts.c */
void admin_accounts(struct admin_call *call);
void admin_bans(struct admin_call *call);
void admin_revoke_device(struct admin_call *call);

/* campaigns.c */
void admin_campaigns(struct admin_call *call);
void admin_load(struct admin_call *call);
void admin_unload(struct admin_call *call);
void admin_reload(struct admin_call *call);

/* runs.c */
void admin_runs(struct admin_call *call);
void admin_retry_run(struct admin_call *call);
void admin_end_run(struct admin_call *call);
void admin_delete_run(struct admin_call *call);
void admin_trim_replays(struct admin_call *call);
void admin_disk(struct admin_call *call);

/* secrets.c */
void admin_replace_keys(struct admin_call *call);
void admin_links(struct admin_call *call);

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
