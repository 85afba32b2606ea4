/* The admin commands that list accounts and bans, and that revoke one device. */
#include <inttypes.h>

#include "common/base/str.h"
#include "common/os/log.h"
#include "common/text/json_writer.h"
#include "server/host/admin/answers.h"
#include "server/host/admin/commands.h"
#include "server/host/sessions/online.h"
#include "server/store/upkeep/roster.h"

static const char *const kind_words[] = {[STORE_KEY_TERMINAL] = "terminal",
                                         [STORE_KEY_BROWSER] = "browser",
                                         [STORE_KEY_SSH] = "ssh",
                                         [STORE_KEY_VISIT] = "ssh-visit",
                                         [STORE_KEY_PASS] = "pass"};

static void put_account(struct buf *out, const struct store_roster_entry *account,
                        const struct session *session)
{
    json_open_object(out, NULL);
    json_put_string(out, "name", account->name);
    json_put_bool(out, "online", session != NULL);
    json_put_bool(out, "banned", account->banned);
    answers_put_time(out, "lastVisit", account->visited);
    answers_put_time(out, "linkExpires", account->link_expires);
    json_put_int(out, "unfinishedRuns", account->unfinished_runs);
    json_put_int(out, "scores", account->scores);
    json_open_array(out, "devices");
    VEC_EACH (const struct store_device, device, &account->devices) {
        json_open_object(out, NULL);
        json_put_int(out, "id", device->id);
        json_put_string(out, "kind", kind_words[device->kind]);
        answers_put_time(out, "added", device->made);
        answers_put_time(out, "lastUsed", device->used);
        json_put_bool(out, "online", session && session->key == device->id);
        json_close_object(out);
    }
    json_close_array(out);
    json_close_object(out);
}

static void write_account(struct buf *out, const struct store_roster_entry *account,
                          const struct session *session)
{
    char when[TIME_BYTES];
    buf_format(out, "%s\tlast visit %s\t%" PRId64 " unfinished run%s, %" PRId64 " score%s%s%s\n",
               account->name, answers_write_time(account->visited, when), account->unfinished_runs,
               answers_plural(account->unfinished_runs), account->scores,
               answers_plural(account->scores), session ? "\tonline" : "",
               account->banned ? "\tbanned" : "");
    VEC_EACH (const struct store_device, device, &account->devices) {
        buf_format(out, "  device %-4" PRId64 " %-9s  added %s", device->id,
                   kind_words[device->kind], answers_write_time(device->made, when));
        if (session && session->key == device->id)
            buf_add_text(out, ", in use now");
        else if (device->used)
            buf_format(out, ", last used %s", answers_write_time(device->used, when));
        buf_add_char(out, '\n');
    }
    if (account->link_expires)
        buf_format(out, "  an unused link, until %s\n",
                   answers_write_time(account->link_expires, when));
    else if (!account->devices.count)
        buf_add_text(out, "  no device, so it needs `admin link`\n");
}

static void on_accounts(void *context, const struct store_status *status,
                        const store_roster *roster)
{
    struct admin_call *call = context;
    if (!answers_check_query(call, status))
        return;
    if (*call->words[0] && !roster->count) {
        admin_answer(call, false, "nobody is named %s; `admin accounts` lists all", call->words[0]);
        return;
    }
    buf_add_text(&call->text, call->flag ? "{\"accounts\":[" : "");
    VEC_EACH (const struct store_roster_entry, account, roster)
        (call->flag ? put_account : write_account)(
            &call->text, account, online_find(call->services->online, account->id));
    if (call->flag)
        admin_answer(call, true, "]}");
    else
        admin_answer(call, true, "%zu account%s.", roster->count,
                     answers_plural((int64_t)roster->count));
}

void admin_accounts(struct admin_call *call)
{
    store_query_roster(call->services->store, call->words[0], on_accounts, call);
}

static void on_bans(void *context, const struct store_status *status, const store_roster *roster)
{
    struct admin_call *call = context;
    struct buf *out = &call->text;
    if (!answers_check_query(call, status))
        return;
    int count = 0;
    buf_add_text(out, call->flag ? "{\"bans\":[" : "");
    VEC_EACH (const struct store_roster_entry, account, roster) {
        char when[TIME_BYTES];
        count += account->banned;
        if (account->banned && call->flag) {
            json_open_object(out, NULL);
            json_put_string(out, "name", account->name);
            answers_put_time(out, "since", account->banned_at);
            json_close_object(out);
        } else if (account->banned) {
            buf_format(out, "%s\tsince %s\n", account->name,
                       answers_write_time(account->banned_at, when));
        }
    }
    if (call->flag)
        admin_answer(call, true, "]}");
    else
        admin_answer(call, true, "%d banned.", count);
}

void admin_bans(struct admin_call *call)
{
    store_query_roster(call->services->store, "", on_bans, call);
}

static void on_revoked(void *context, struct store_revocation revocation)
{
    struct admin_call *call = context;
    const char *name = call->words[0];
    if (!revocation.account) {
        admin_answer(call, false, "%s has no device %s; `admin accounts` lists names and devices",
                     name, call->words[1]);
        return;
    }
    log_info("admin: revoke-device %s %s", name, call->words[1]);
    struct session *session = online_find(call->services->online, revocation.account);
    if (session && session->key == answers_read_id(call->words[1]))
        session_dismiss(session, "revoked", false,
                        "The host has signed this device out. Give your pass, or ask for a link.");
    buf_format(&call->text, "Revoked device %s of %s, and any link to that name.", call->words[1],
               name);
    if (revocation.pass)
        buf_format(&call->text,
                   "\nIf it was stolen, it may hold the pass, which is device %" PRId64
                   ": revoke that too.",
                   revocation.pass);
    admin_answer(call, true, "\nIt may still know the invite, until `admin invite --rotate`.");
}

void admin_revoke_device(struct admin_call *call)
{
    store_revoke_device(call->services->store, call->words[0], answers_read_id(call->words[1]),
                        on_revoked, call);
}
