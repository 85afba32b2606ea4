#include "server/host/connections/admission.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/os/log.h"

enum {
    /* Past a limit, so many more connections are told why. */
    TURNED_AWAY_MAX = 4,
    /* Kept for the database, the web and the admin socket. */
    DESCRIPTORS_RESERVED = 12,
    WARN_EVERY_MS = 10000,
};

/* libuv drops connections without a word once descriptors run out, so we stop short of that. The
 * lowest free descriptor tells how near it is, and a copy of any other finds that. */
static int descriptors_left(const uv_loop_t *loop)
{
    struct rlimit limit;
    int any = uv_backend_fd(loop);
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur > INT32_MAX || any < 0)
        return INT32_MAX;
    int lowest_free = fcntl(any, F_DUPFD_CLOEXEC, 0);
    if (lowest_free < 0)
        return 0;
    close(lowest_free);
    return (int)limit.rlim_cur - lowest_free;
}

static bool may_warn(struct admission *admission)
{
    if (uv_now(admission->loop) < admission->next_warning_at_ms)
        return false;
    admission->next_warning_at_ms = uv_now(admission->loop) + WARN_EVERY_MS;
    return true;
}

static enum admission_verdict refuse(int excess)
{
    return excess > TURNED_AWAY_MAX ? ADMISSION_DROPPED : ADMISSION_TURNED_AWAY;
}

enum admission_verdict admission_judge(struct admission *admission, const struct address *peer,
                                       const struct address_usage *usage, size_t connection_count)
{
    int excess = DESCRIPTORS_RESERVED + TURNED_AWAY_MAX - descriptors_left(admission->loop);
    if (excess > 0) {
        if (may_warn(admission))
            log_warning("out of file descriptors with %zu connections, so new ones are refused; "
                        "raise the limit with ulimit -n or LimitNOFILE",
                        connection_count);
        return refuse(excess);
    }
    int most = admission->per_address_max;
    int count = usage ? usage->connection_count - usage->excused_count : 0;
    if (!most || count <= most)
        return ADMISSION_GRANTED;
    if (may_warn(admission))
        log_warning("%s has more than %d connections, so its new ones are refused", peer->host,
                    most);
    return refuse(count - most);
}
