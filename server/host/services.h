/* How request handlers and admin commands find the host's parts. host.c makes and owns them all.
 * They are only named here, so a file knows just those whose headers it includes. */
#pragma once

#include <uv.h>

#include "server/host/options.h"

struct services {
    uv_loop_t *loop;
    const struct host_options *options;
    struct host_owner owner;
    uint64_t started_at_ms;

    struct store *store;
    struct net *net;
    struct character_limit *character_limit;
    struct listener *listener;
    struct connections *connections;
    struct catalogue *catalogue;
    struct offers *offers;
    struct runs *runs;
    struct disk_budget *disk_budget;
    struct invites *invites;
    struct online *online;
    struct lobby_feed *lobby;
    struct logins *logins;
    struct boards *boards;
    struct league *league;
};
