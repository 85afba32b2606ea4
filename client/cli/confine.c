#include "client/cli/confine.h"

#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif
#ifdef SYS_landlock_create_ruleset
#include <linux/landlock.h>
#endif

#include "common/base/mem.h"
#include "common/net/guest_control.h"

enum { NICENESS_ADDED = 5 };

#ifdef SYS_landlock_create_ruleset
static void allow(long ruleset, const char *path, uint64_t access)
{
    struct landlock_path_beneath_attr rule = {
        .allowed_access = access, .parent_fd = path ? open(path, O_RDONLY | O_NOCTTY) : -1};
    if (rule.parent_fd < 0)
        return;
    syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(rule.parent_fd);
}

static void shut_out_files(void)
{
    /* The last is for the sanitizers, in a test's build. */
    static const char *const readable[] = {"/etc/terminfo",
                                           "/lib/terminfo",
                                           "/usr/lib/terminfo",
                                           "/usr/share/terminfo",
                                           "/usr/local/share/terminfo",
                                           "/proc/self"};
    /* Each right is one bit. Older headers lack the name of the one that version 3 added. */
    const uint64_t first_rights = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1;
    const uint64_t truncating = UINT64_C(1) << 14;
    long version = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    struct landlock_ruleset_attr rights = {.handled_access_fs =
                                               first_rights | (version >= 3 ? truncating : 0)};
    long ruleset = syscall(SYS_landlock_create_ruleset, &rights, sizeof rights, 0);
    if (ruleset < 0)
        return;
    for (size_t i = 0; i < COUNT_OF(readable); i++)
        allow(ruleset, readable[i], LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR);
    /* libuv opens it afresh. */
    allow(ruleset, ttyname(STDIN_FILENO),
          LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE);
    syscall(SYS_landlock_restrict_self, ruleset, 0);
    close((int)ruleset);
}
#endif

void confine_guest(void)
{
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS_ADDED);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
#ifdef __linux__
    /* The terminal's hang-up ends it too, but only while it can still act on a signal. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
#endif
#ifdef SYS_close_range
    syscall(SYS_close_range, GUEST_CONTROL_DESCRIPTOR + 1, ~0U, 0);
#endif
#ifdef SYS_landlock_create_ruleset
    shut_out_files();
#endif
}
