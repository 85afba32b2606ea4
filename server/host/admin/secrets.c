/* Recovering from a leaked backup: replacing every secret that it held, and linking each name to a
 * device again.
 *
 * The backup has only the hashes of players' keys and passes. But its holder could pose as this
 * server and be handed them, so they end too. All of that is one transaction. The links come in a
 * second, and `links` makes them again if a crash falls between the two. */
#include <time.h>

#include "common/base/str.h"
#include "common/net/identity.h"
#include "common/net/net.h"
#include "common/os/log.h"
#include "common/text/json_writer.h"
#include "server/host/admin/answers.h"
#include "server/host/admin/commands.h"
#include "server/host/sessions/invites.h"
#include "server/host/sessions/online.h"
#include "server/league/league.h"
#include "server/store/daily.h"
#include "server/store/league/days.h"
#include "server/store/league/role.h"
#include "server/store/settings.h"
#include "server/store/upkeep/roster.h"

enum { LONG_LINK_SECONDS = 30 * 24 * 60 * 60 };

static void on_linked(void *context, const struct store_account_answer *answer)
{
    (void)context, (void)answer;
}

static void add_link(struct admin_call *call, const char *name, int64_t seconds)
{
    const struct services *services = call->services;
    struct device_link link = invites_make_link(services->invites, INVITE_FORM_PLAIN);
    store_link_account(services->store, name, link.secret, seconds, on_linked, NULL);

    char web[INVITE_TEXT_BYTES_MAX];
    char ssh[INVITE_TEXT_BYTES_MAX];
    invites_write(services->invites, &link.code, INVITE_FORM_LINK, web);
    invites_write(services->invites, &link.code, INVITE_FORM_SSH, ssh);
    struct buf *out = &call->text;
    if (!call->flag) {
        bool wants_ssh = call->form == INVITE_FORM_SSH;
        buf_format(out, "%s\t%s%s%s\n", name, web, wants_ssh ? "\t" : "", wants_ssh ? ssh : "");
        return;
    }
    json_open_object(out, NULL);
    json_put_string(out, "name", name);
    json_put_string(out, "link", web);
    json_put_string(out, "invite", link.invite);
    if (services->options->ssh)
        json_put_string(out, "ssh", ssh);
    json_put_int(out, "expires", time(NULL) + seconds);
    json_close_object(out);
}

static void link_those_without_devices(void *context, const struct store_status *status,
                                       const store_roster *roster)
{
    struct admin_call *call = context;
    if (!answers_check_query(call, status))
        return;
    int64_t seconds = call->seconds ? call->seconds : LONG_LINK_SECONDS;
    int count = 0;
    buf_add_text(&call->text, call->flag ? "{\"links\":[" : "");
    VEC_EACH (const struct store_roster_entry, account, roster) {
        if (!account->banned && !account->devices.count) {
            add_link(call, account->name, seconds);
            count++;
            if (account->link_expires)
                call->remark = "Any link that these names had before no longer works.";
        }
    }
    char when[TIME_BYTES];
    if (call->flag)
        buf_add_text(&call->text, "]}");
    else if (count)
        buf_format(&call->text,
                   "Send each to its owner alone. It works once, until %s, in a browser or as "
                   "`mischief LINK`.",
                   answers_write_time(time(NULL) + seconds, when));
    else
        buf_add_text(&call->text, "No name is without a device, banned ones aside.");
    answers_send_once_stored(call);
}

void admin_links(struct admin_call *call)
{
    store_query_roster(call->services->store, "", link_those_without_devices, call);
}

static void explain(struct admin_call *call)
{
    const struct services *services = call->services;
    char invite[INVITE_TEXT_BYTES_MAX];
    buf_format(&call->text,
               "Replaced the server's key, its SSH host key, the invite and the daily towers from "
               "tomorrow.\nEnded every device's key, every pass and every link. Accounts, runs and "
               "scores stay.\nMake a new backup, since an older one would bring the old keys "
               "back.\nNewcomers need this invite: %s\n",
               invites_write(services->invites, &invites_current(services->invites)->code,
                             INVITE_FORM_LINK, invite));
    if (services->options->ssh)
        buf_add_text(&call->text, "SSH guests are warned of the new host key, and `ssh` tells them "
                                  "how to forget the old.\n");
    if (store_league_role(services->store) == STORE_LEAGUE_HOST)
        buf_add_text(&call->text, "The league's members need the new `admin league-invite`, and "
                                  "keep their scores.\n");
    else if (store_league_role(services->store) == STORE_LEAGUE_MEMBER)
        buf_add_text(&call->text, "The league ends this server's old key at its next call; see "
                                  "`admin league-status`.\n");
}

/* By now, logins that were under way have been answered, so none is left out. */
static void on_replaced(void *context, const struct store_account_answer *answer)
{
    (void)answer;
    struct admin_call *call = context;
    const struct services *services = call->services;
    log_warning("the server's key and secrets were replaced; `admin links` lets players back in");
    for (struct session *session; (session = online_newest(services->online));)
        session_dismiss(session, "revoked", false,
                        "The host has replaced this server's key. Your game is saved: ask them for "
                        "your link.");
    league_take_new_keys(services->league);
    services->owner.on_new_keys(services->owner.context);
    if (!call->flag)
        explain(call);
    admin_links(call);
}

void admin_replace_keys(struct admin_call *call)
{
    const struct services *services = call->services;
    if (services->options->local) {
        admin_answer(call, false, "nobody can reach a local game, so it needs no new keys");
        return;
    }
    struct buf identity = {0};
    struct failure failure;
    if (!identity_create(&identity, &failure) ||
        !net_replace_identity(services->net, identity.bytes, identity.size, &failure)) {
        admin_answer(call, false, "%s", failure.text);
        buf_free(&identity);
        return;
    }
    struct store *store = services->store;
    struct daily_calendar calendar = store_calendar(store);
    store_set_setting(store, STORE_IDENTITY_KEY, buf_text(&identity));
    store_set_setting(store, STORE_SSH_HOST_KEY, "");
    invites_replace(services->invites, net_fingerprint(services->net));
    league_replace_secrets(services->league, net_fingerprint(services->net));
    store_replace_daily_secret(store, daily_today(&calendar, time(NULL)));
    store_revoke_all(store);
    store_find_account(store, "", on_replaced, call);
    buf_free(&identity);
}
