/* Translates between the ui, which knows no protocol, and the link, which knows no screen. */
#pragma once

#include "client/link/link.h"
#include "client/tty/console.h"

struct relay {
    struct link *link;
    struct console *console; /* Null while there is no screen. */
};

/* A port whose context is the relay. The caller adds `quit`. */
struct ui_port relay_port(struct relay *relay);
void relay_reply(struct ui *ui, const struct reply *reply);
