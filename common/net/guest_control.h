/* What a server and the client that it runs for an SSH guest agree on.
 *
 * The server runs `mischief --ssh-guest` on a pseudo-terminal, with the variables below as its
 * whole environment, and with a Unix socket as descriptor 3. On that the client sends requests of
 * one byte. It has no other way to the server, and so cannot claim another address or key. */
#pragma once

#include <stdbool.h>

#define GUEST_FLAG "--ssh-guest"
#define GUEST_INVITE_VARIABLE "MISCHIEF_GUEST_INVITE"   /* The code from the ssh line, or empty. */
#define GUEST_HAS_KEY_VARIABLE "MISCHIEF_GUEST_HAS_KEY" /* "yes" or "no". */

enum { GUEST_CONTROL_DESCRIPTOR = 3 };

enum guest_request {
    /* The answer is a socket that carries the protocol's lines, in plain text. */
    GUEST_CONNECT = 'c',
    /* The server has welcomed the guest, so their time to log in stops running. No answer. */
    GUEST_LOGGED_IN = 'l',
};

bool guest_control_ask(int control, enum guest_request request);

/* Sends a copy of `socket`. */
bool guest_control_send_socket(int control, int socket);
/* Waits for one. Returns -1 where the server has gone. */
int guest_control_receive_socket(int control);
