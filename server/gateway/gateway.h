/* HTTP and HTTPS on the game's port. On the game's loop it reads each request's head, serves the
 * game's page from memory, and turns WebSockets into connections of the host. Whatever needs the
 * database is relayed to the web's thread, so no query delays a player. */
#pragma once

#include "common/base/embedded.h"
#include "server/host/host.h"
#include "server/web/web.h"

struct gateway;

/* What it points to outlives the gateway. */
struct gateway_options {
    struct host *host;
    /* Null with --browser off, which leaves only /tunnel. */
    struct web *web;
    const struct embedded_file *page_files; /* An empty table, in a build without them. */
    /* Two files in PEM, or two nulls for the server's self-signed certificate. */
    const char *certificate;
    const char *certificate_key;
};

/* Null on failure. */
struct gateway *gateway_start(const struct gateway_options *options, struct failure *failure);
/* Call it before web_stop() and host_stop(). WebSockets are the host's to end. */
void gateway_stop(struct gateway *gateway);

/* Whether gateway_start() would take these two files. */
bool gateway_check_certificate(const char *certificate, const char *key, struct failure *failure);
