/* What a host sends to friends: the link, the ssh command and a QR code, on standard error. */
#pragma once

#include "server/host/host.h"

/* Shows them where standard error is a terminal, and logs what a browser will warn of anywhere. */
void invitation_show(const struct host *host);
