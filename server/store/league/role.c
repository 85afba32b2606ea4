#include "server/store/league/role.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/store/settings.h"

/* The trigger league_run_finished reads the first. */
#define ROLE_KEY "leagueRole"
#define NAME_KEY "leagueName"

static const char *const role_names[] = {
    [STORE_NO_LEAGUE] = "", [STORE_LEAGUE_HOST] = "host", [STORE_LEAGUE_MEMBER] = "member"};

enum store_league_role store_league_role(const struct store *store)
{
    int role = str_find(role_names, COUNT_OF(role_names), store_setting_text(store, ROLE_KEY));
    return role < 0 ? STORE_NO_LEAGUE : (enum store_league_role)role;
}

const char *store_league_name(const struct store *store)
{
    return store_setting_text(store, NAME_KEY);
}

void store_set_league(struct store *store, enum store_league_role role, const char *name)
{
    store_change_setting(store, ROLE_KEY, role_names[role]);
    store_change_setting(store, NAME_KEY, name);
}
