/* An SSH client on libssh, for what OpenSSH is too well behaved to do. It has a new key. */
#pragma once

#include <libssh/libssh.h>

#include "tests/support/lab.h"

struct visitor {
    ssh_session session;
    ssh_key key;
    ssh_channel channel;
    struct buf heard; /* Since what was last awaited. */
};

/* A session that is set up for the lab's server, with the invite as its user, and not connected. */
ssh_session visitor_new_session(const struct lab *lab);
/* Through the key exchange. */
struct visitor visitor_connect(struct lab *lab);
/* On to a terminal of 80x24, with no shell asked for yet. */
struct visitor visitor_open(struct lab *lab);
/* On to the lobby. */
struct visitor visitor_log_in(struct lab *lab, const char *name);
void visitor_close(struct visitor *visitor);

void visitor_type(struct visitor *visitor, const char *keys);
/* Reads until the bytes hold `text`. */
void visitor_await(struct visitor *visitor, const char *text);
/* Waits for the game to end. -1 if it gave no status. */
int visitor_exit_status(struct visitor *visitor);
