/* The one message of sd_notify(3) that the server sends. The protocol is a single datagram, which
 * systemd documents for programs that are not to depend on its library. */
#pragma once

/* Does nothing unless systemd has set NOTIFY_SOCKET. */
void systemd_say_ready(void);
