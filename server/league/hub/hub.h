/* The league's end: its invite, and the way from a member's run file to a verdict. Every server has
 * a hub, which costs nothing until it is opened by making its first invite. */
#pragma once

#include "server/league/hub/allowance.h"
#include "server/league/hub/checker.h"

struct hub {
    uv_loop_t *loop;
    struct store *store;
    const char *name;
    struct checker *checker;
    allowance_list allowances;
};

/* `name` and `program` outlive it. */
struct hub *hub_new(uv_loop_t *loop, struct store *store, const char *name, const char *program);
/* Once the store is closed. Runs that were being checked get VERDICT_LATER. */
void hub_free(struct hub *hub);

bool hub_is_open(const struct hub *hub);
/* Opens it, or replaces its invite. Members stay, and those that were removed are forgotten. */
void hub_make_invite(struct hub *hub);
/* For one that is open. */
void hub_read_secret(const struct hub *hub, uint8_t secret[static INVITE_SECRET_BYTES]);
bool hub_accepts(const struct hub *hub, const char *code);
/* Deletes the league, with its members and its board. */
void hub_close(struct hub *hub);

/* Takes the file, for a member that is not checking already. `done` is called once, never inside
 * this call, and for a run that counts only when its scores are on the disk. */
typedef void verdict_fn(void *context, const struct verdict *verdict);
void hub_judge(struct hub *hub, struct allowance *sender, struct buf *file, verdict_fn *done,
               void *context);
