#include "server/league/league.h"

#include <limits.h>
#include <unistd.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/log.h"
#include "server/league/hub/home.h"
#include "server/store/league/role.h"

struct league {
    char program[PATH_MAX];
    struct digest fingerprint;
    struct hub *hub;
    struct home *home;
    struct membership *membership; /* Or null. */
};

/* Linux's name stays good, and means the same rules, when an upgrade replaces the file. */
static void find_own_program(char program[static PATH_MAX])
{
    str_copy(program, PATH_MAX, "/proc/self/exe");
    if (access(program, X_OK) != 0)
        uv_exepath(program, &(size_t){PATH_MAX});
}

static struct membership *join(const struct league_options *options, struct failure *failure)
{
    struct membership_options joining = {.loop = options->loop,
                                         .store = options->store,
                                         .name = options->name,
                                         .on_settled = options->on_settled,
                                         .context = options->context};
    if (!invite_parse(options->invite, &joining.invite, failure))
        failure_prefix(failure, "--league");
    else if (crypto_equal(&joining.invite.code.fingerprint, &options->fingerprint, DIGEST_BYTES))
        failure_set(failure, "--league has this server's own invite; leave it out, since a "
                             "league's own runs count without it");
    else if (store_league_role(options->store) == STORE_LEAGUE_HOST)
        failure_set(failure, "--league is for members, and this server is a league itself; start "
                             "without it, or first end that league with `admin league-close`");
    else
        return membership_start(&joining, failure);
    return NULL;
}

struct league *league_start(const struct league_options *options, struct failure *failure)
{
    struct membership *membership = NULL;
    enum store_league_role role = store_league_role(options->store);
    if (options->invite) {
        membership = join(options, failure);
        if (!membership)
            return NULL;
    } else if (role == STORE_LEAGUE_MEMBER) {
        log_info("started without --league, so no more runs go to the league of %s",
                 store_league_name(options->store));
        store_set_league(options->store, STORE_NO_LEAGUE, "");
    } else if (role == STORE_LEAGUE_HOST) {
        store_set_league(options->store, role, options->name);
    }
    struct league *league = mem_alloc(1, sizeof *league);
    find_own_program(league->program);
    league->fingerprint = options->fingerprint;
    league->hub = hub_new(options->loop, options->store, options->name, league->program);
    league->home = home_new(league->hub);
    league->membership = membership;
    home_wake(league->home);
    return league;
}

void league_stop(struct league *league)
{
    home_stop(league->home);
    if (league->membership)
        membership_stop(league->membership);
}

void league_free(struct league *league)
{
    hub_free(league->hub);
    home_free(league->home);
    if (league->membership)
        membership_free(league->membership);
    free(league);
}

void league_wake(struct league *league)
{
    if (league->membership)
        membership_wake(league->membership);
    else
        home_wake(league->home);
}

bool league_is_settled(const struct league *league)
{
    return !league->membership || membership_is_settled(league->membership);
}

bool league_is_calling(const struct league *league)
{
    return league->membership && membership_is_calling(league->membership);
}

bool league_invite(struct league *league, bool rotate, struct invite_code *code,
                   struct failure *failure)
{
    if (league->membership)
        return FAIL(failure,
                    "this server is a member of the league at %s; ask that one's host for its "
                    "invite, or restart without --league to be a league of its own",
                    membership_status(league->membership)->address);
    if (rotate || !hub_is_open(league->hub))
        hub_make_invite(league->hub);
    home_wake(league->home);
    code->fingerprint = league->fingerprint;
    hub_read_secret(league->hub, code->secret);
    return true;
}

void league_replace_secrets(struct league *league, struct digest fingerprint)
{
    league->fingerprint = fingerprint;
    membership_replace_secret(league->hub->store);
    if (hub_is_open(league->hub))
        hub_make_invite(league->hub);
}

void league_take_new_keys(struct league *league)
{
    if (league->membership)
        membership_take_new_key(league->membership);
}

void league_rename(struct league *league, const char *name)
{
    league->hub->name = name;
    if (league->membership)
        membership_rename(league->membership, name);
    else if (hub_is_open(league->hub))
        store_set_league(league->hub->store, STORE_LEAGUE_HOST, name);
    home_wake(league->home);
}

struct hub *league_hub(const struct league *league)
{
    return league->hub;
}

const struct membership_status *league_membership(const struct league *league)
{
    return league->membership ? membership_status(league->membership) : NULL;
}
