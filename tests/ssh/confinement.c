/* What a guest's client could still do to the host's files, were it taken over. */
#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client/cli/confine.h"
#include "tests/support/lab.h"
#include "tests/support/suite.h"

/* Returns the number of the first thing that worked, or 0. */
static int try_files(int inherited)
{
    confine_guest();
    const bool worked[] = {read(inherited, &(char){0}, 1) >= 0,
                           open("secret", O_RDONLY) >= 0,
                           open("secret", O_WRONLY) >= 0,
                           open(".", O_RDONLY) >= 0,
                           creat("new", 0600) >= 0,
                           unlink("secret") == 0};
    for (size_t i = 0; i < COUNT_OF(worked); i++)
        if (worked[i])
            return (int)i + 1;
    return 0;
}

START_TEST(a_confined_client_reaches_none_of_the_hosts_files)
{
    struct lab *lab = lab_open();
    lab_write(lab, "secret", "the invite");
    pid_t child = fork();
    if (child == 0)
        _exit(chdir(lab->folder) == 0 ? try_files(fcntl(open("secret", O_RDONLY), F_DUPFD, 10))
                                      : -1);
    int status = 0;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert(WIFEXITED(status));
    /* Without Landlock, only the descriptor is out of reach. */
    bool has_landlock =
        syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION) > 0;
    ck_assert_int_eq(WEXITSTATUS(status), has_landlock ? 0 : 2);
    lab_close(lab);
}

TEST_MAIN(a_confined_client_reaches_none_of_the_hosts_files)
