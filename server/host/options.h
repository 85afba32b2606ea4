/* What a host is started with. */
#pragma once

#include <stdbool.h>

#include "common/base/buf.h"
#include "common/base/vec.h"
#include "common/model/lobby.h"
#include "common/net/network.h"

/* A limit of 0 is no limit. */
struct host_limits {
    int actions_per_second; /* In bursts of twice as many. */
    int requests_per_second;
    int chat_lines_per_second;
    int connections_per_address;
    int new_names_per_hour;
    int new_characters_per_minute; /* For a player, after a burst of ten. */
};

extern const struct host_limits host_default_limits;

/* Its text and its list outlive the host, or last until the next host_reconfigure(). */
struct host_options {
    const char *state_folder;
    const char *listen;         /* A numeric address, or null for all of them. */
    int port;                   /* 0 picks a free one. */
    const char *public_address; /* HOST[:PORT] for invites, or null. */
    const char *link_origin;    /* http[s]://HOST[:PORT] for links, or null. */
    VEC(struct network) trusted_proxies;
    /* server/sharing acts on these three. The host only words its advice by them. */
    bool share;
    int share_lease_s;
    const char *tunnel; /* A command, or null. */
    const char *name;
    const char *motd;   /* Or null. */
    const char *league; /* The invite of the league to be a member of, or null. */
    bool open;          /* New players need no invite. */
    bool local;         /* Stops the loop once it has no client. */
    bool browser;       /* These two say which ways in there are to invite friends by. */
    bool ssh;
    bool has_certificate; /* So a link is https:// on any network. */
    struct host_limits limits;
    int daily_turn_s; /* As in a daily_calendar. */
    int replays_best;
    int replays_latest;
    int disk_budget_mib; /* For unfinished runs and replays. 0 is none. */
};

/* What the admin commands need of the program that started the host. */
struct host_owner {
    /* Reads the settings again, for host_reconfigure(), and says what came of it. */
    bool (*reload)(void *context, struct buf *report);
    /* The server's keys have been replaced, so whatever holds a copy must start afresh. */
    void (*on_new_keys)(void *context);
    void *context;
};

/* Is told who is playing. */
typedef void host_publish_fn(void *context, const struct lobby *lobby);

/* The ways of writing an invite. */
enum invite_form {
    INVITE_FORM_PLAIN,      /* mischief://HOST:PORT/CODE */
    INVITE_FORM_LINK,       /* http[s]://HOST:PORT/#CODE */
    INVITE_FORM_SHORT_LINK, /* The same with the short code, which only a browser can use. */
    INVITE_FORM_SSH,        /* ssh -p PORT SHORT_CODE@HOST */
};

#define SELF_SIGNED_REMARK                                                                         \
    "the link's certificate is self-signed, so each friend's browser warns of it once. Tell them " \
    "to choose Advanced and go on, or give --certificate for a domain of yours"
