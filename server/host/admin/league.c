/* The admin commands of a league and of its members. A list is JSON where the call's flag is set.
 */
#include <inttypes.h>

#include "common/base/str.h"
#include "common/os/log.h"
#include "common/proto/fields_json.h"
#include "common/text/json_writer.h"
#include "server/host/admin/answers.h"
#include "server/host/admin/commands.h"
#include "server/host/sessions/invites.h"
#include "server/host/sessions/league_news.h"
#include "server/league/league.h"
#include "server/store/league/members.h"
#include "server/store/league/outbox.h"
#include "server/store/league/role.h"

/* False having answered. */
static bool check_is_league(struct admin_call *call)
{
    enum store_league_role role = store_league_role(call->services->store);
    if (role == STORE_LEAGUE_MEMBER)
        admin_answer(call, false, "this server is only a member; that is for the league's host");
    else if (role == STORE_NO_LEAGUE)
        admin_answer(call, false, "this server is no league; `admin league-invite` makes it one");
    return role == STORE_LEAGUE_HOST;
}

static void refuse_unknown(struct admin_call *call)
{
    admin_answer(call, false, "no member is called %s; `admin league-members` lists them",
                 call->words[0]);
}

void admin_league_invite(struct admin_call *call)
{
    const struct services *services = call->services;
    bool is_new = store_league_role(services->store) == STORE_NO_LEAGUE;
    struct invite_code code;
    struct failure failure;
    if (services->options->local) {
        admin_answer(call, false,
                     "nobody can reach a local game; run this on a server that you host");
        return;
    }
    if (!league_invite(services->league, call->flag, &code, &failure)) {
        admin_answer(call, false, "%s", failure.text);
        return;
    }
    if (is_new) {
        log_info("this server is now a league");
        league_news_tell_everyone(services);
    }
    if (is_new && !call->remark)
        call->remark = "This server is now a league. Other servers join with --league and this "
                       "invite, which lets in no player.";
    char text[INVITE_TEXT_BYTES_MAX];
    buf_add_text(&call->text, invites_write(services->invites, &code, call->form, text));
    answers_send_once_stored(call);
}

static void put_status(struct buf *out, const struct services *services,
                       const struct store_outbox *outbox)
{
    static const char *const roles[] = {[STORE_NO_LEAGUE] = "none",
                                        [STORE_LEAGUE_HOST] = "league",
                                        [STORE_LEAGUE_MEMBER] = "member"};
    const struct membership_status *membership = league_membership(services->league);
    json_open_object(out, NULL);
    json_put_string(out, "role", roles[store_league_role(services->store)]);
    json_put_string(out, "league", store_league_name(services->store));
    if (membership) {
        json_put_string(out, "address", membership->address);
        json_put_string(out, "name", membership->name);
        json_put_int(out, "synced", membership->synced);
        json_put_string(out, "problem", membership->problem);
    }
    json_put_int(out, "waiting", outbox->waiting);
    json_put_int(out, "refused", outbox->refused);
    json_open_array(out, "refusals");
    VEC_EACH (const struct store_refusal, refusal, &outbox->latest) {
        json_open_object(out, NULL);
        json_put_int(out, "run", refusal->run);
        json_put_int(out, "score", refusal->score);
        json_put_int(out, "datetime", refusal->when);
        json_put_string(out, "reason", refusal->reason);
        json_close_object(out);
    }
    json_close_array(out);
    json_close_object(out);
}

static void write_status(struct buf *out, const struct services *services,
                         const struct store_outbox *outbox)
{
    char when[TIME_BYTES];
    const struct membership_status *membership = league_membership(services->league);
    if (membership) {
        buf_format(out, "A member of the league of %s, at %s%s%s.\n",
                   store_league_name(services->store), membership->address,
                   *membership->name ? ", as " : "", membership->name);
        if (membership->synced)
            buf_format(out, "The board was up to date at %s.\n",
                       answers_write_time(membership->synced, when));
        if (*membership->problem)
            buf_format(out, "The last call to the league failed: %s.\n", membership->problem);
    } else if (store_league_role(services->store) == STORE_LEAGUE_HOST) {
        buf_add_text(out, "This server is a league.\n");
    } else {
        buf_add_text(out, "This server is in no league.\n");
    }
    buf_format(out, "%" PRId64 " run%s waiting, and %" PRId64 " refused.", outbox->waiting,
               answers_plural(outbox->waiting), outbox->refused);
    VEC_EACH (const struct store_refusal, refusal, &outbox->latest)
        buf_format(out, "\n%s\trun %" PRId64 ", score %" PRId64 ": %s",
                   answers_write_time(refusal->when, when), refusal->run, refusal->score,
                   refusal->reason);
}

static void on_status(void *context, const struct store_outbox *outbox)
{
    struct admin_call *call = context;
    (call->flag ? put_status : write_status)(&call->text, call->services, outbox);
    admin_answer(call, true, "%s", "");
}

void admin_league_status(struct admin_call *call)
{
    store_describe_outbox(call->services->store, on_status, call);
}

static void on_retried(void *call, const struct store_outbox *outbox)
{
    admin_answer(call, true, "%" PRId64 " run%s to be sent; `admin league-status` follows that.",
                 outbox->waiting, answers_plural(outbox->waiting));
}

void admin_league_retry(struct admin_call *call)
{
    const struct services *services = call->services;
    if (store_league_role(services->store) == STORE_NO_LEAGUE) {
        admin_answer(call, false, "this server is in no league; start it with --league INVITE");
        return;
    }
    store_retry_refused(services->store);
    store_describe_outbox(services->store, on_retried, call);
    league_wake(services->league);
}

static void put_members(struct buf *out, const struct store_roll *roll)
{
    json_open_object(out, NULL);
    json_open_array(out, "members");
    VEC_EACH (const struct store_member, member, &roll->members) {
        json_open_object(out, NULL);
        json_put_string(out, "name", member->name);
        json_put_int(out, "scores", member->scores);
        json_put_int(out, "joined", member->joined);
        json_put_int(out, "seen", member->seen);
        json_put_bool(out, "thisServer", member->is_home);
        json_close_object(out);
    }
    json_close_array(out);
    json_close_object(out);
}

static void write_members(struct buf *out, const struct store_roll *roll)
{
    char when[TIME_BYTES];
    VEC_EACH (const struct store_member, member, &roll->members)
        buf_format(out, "%s\t%" PRId64 " score%s\t%s%s\n", member->name, member->scores,
                   answers_plural(member->scores), member->is_home ? "this server" : "last called ",
                   member->is_home ? "" : answers_write_time(member->seen, when));
    buf_format(out, "%zu in the league.", roll->members.count);
}

static void on_members(void *context, const struct store_roll *roll)
{
    struct admin_call *call = context;
    (call->flag ? put_members : write_members)(&call->text, roll);
    admin_answer(call, true, "%s", "");
}

void admin_league_members(struct admin_call *call)
{
    if (check_is_league(call))
        store_list_members(call->services->store, "", 0, on_members, call);
}

static void put_scores(struct buf *out, const struct store_roll *roll, int64_t total)
{
    json_open_object(out, NULL);
    json_put_int(out, "total", total);
    FIELDS_WRITE_LIST(out, "rows", &score_fields, &roll->scores);
    json_close_object(out);
}

static void write_scores(struct buf *out, const struct store_roll *roll, int64_t total)
{
    VEC_EACH (const struct score, score, &roll->scores) {
        char when[TIME_BYTES];
        char outcome[LINE_BYTES];
        score_outcome(score, outcome, sizeof outcome);
        buf_format(out, "%" PRId64 "\t%s\t%s\t%s\t%d XP\t%s\n", score->id,
                   answers_write_time(score->datetime, when), score->server, score->player,
                   score->xp, outcome);
    }
    buf_format(out, "%zu of %" PRId64 ", newest first. `admin remove-score ID` takes one off.",
               roll->scores.count, total);
}

static void on_scores(void *context, const struct store_roll *roll)
{
    struct admin_call *call = context;
    if (*call->words[0] && !roll->members.count) {
        refuse_unknown(call);
        return;
    }
    int64_t total = 0;
    VEC_EACH (const struct store_member, member, &roll->members)
        total += member->scores;
    (call->flag ? put_scores : write_scores)(&call->text, roll, total);
    admin_answer(call, true, "%s", "");
}

void admin_league_scores(struct admin_call *call)
{
    if (check_is_league(call))
        store_list_members(call->services->store, call->words[0], SCORE_ROWS_MAX, on_scores, call);
}

static void on_removed(void *context, enum store_membership result,
                       const struct store_member *member)
{
    struct admin_call *call = context;
    if (result == STORE_MEMBER_UNKNOWN) {
        refuse_unknown(call);
    } else if (result == STORE_MEMBER_IS_HOME) {
        admin_answer(call, false, "that is this server; `admin league-close` ends its league");
    } else {
        log_info("%s was removed from the league", member->name);
        call->remark = "It still has the invite, and could join under a new key. To stop that, or "
                       "to let it back, run `admin league-invite --rotate`.";
        admin_answer(call, true, "Removed %s, and its %" PRId64 " score%s.", member->name,
                     member->scores, answers_plural(member->scores));
    }
}

void admin_league_remove(struct admin_call *call)
{
    if (check_is_league(call))
        store_remove_member(call->services->store, call->words[0], on_removed, call);
}

static void close_if_alone(void *context, const struct store_roll *roll)
{
    struct admin_call *call = context;
    if (roll->members.count > 1) {
        admin_answer(call, false,
                     "the league has other members, whose scores would be lost; first remove each "
                     "with `admin league-remove`");
        return;
    }
    hub_close(league_hub(call->services->league));
    log_info("this server is no longer a league");
    league_news_tell_everyone(call->services);
    buf_add_text(&call->text, "The league is closed. This server's own boards are as they were.");
    answers_send_once_stored(call);
}

void admin_league_close(struct admin_call *call)
{
    if (check_is_league(call))
        store_list_members(call->services->store, "", 0, close_if_alone, call);
}
