#include "server/cli/systemd.h"

#include <errno.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/base/str.h"
#include "common/os/log.h"

#define READY "READY=1"

void systemd_say_ready(void)
{
    const char *path = getenv("NOTIFY_SOCKET");
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (!path || !*path || !STR_FORMAT(address.sun_path, "%s", path))
        return;
    /* That marks a name in Linux's abstract namespace. */
    if (*path == '@')
        address.sun_path[0] = '\0';
    socklen_t size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + strlen(path));
    int descriptor = socket(AF_UNIX, SOCK_DGRAM, 0);
    if (descriptor < 0 ||
        sendto(descriptor, READY, strlen(READY), 0, (const struct sockaddr *)&address, size) < 0)
        log_warning("cannot tell systemd that the server is ready: %s", strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
}
