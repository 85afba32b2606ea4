#include "tests/bench/checked.h"

#include <check.h>
#include <signal.h>

#include "common/base/str.h"

/* A test takes no arguments. */
static void (*current_job)(void *context);
static void *current_context;

START_TEST(the_job_is_done)
{
    /* Check would pass these on to the whole process group. */
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    current_job(current_context);
}
END_TEST

void checked_run(void (*job)(void *context), void *context)
{
    current_job = job;
    current_context = context;
    Suite *suite = suite_create("bench");
    TCase *test_case = tcase_create("job");
    tcase_add_test(test_case, the_job_is_done);
    suite_add_tcase(suite, test_case);
    SRunner *runner = srunner_create(suite);
    srunner_set_fork_status(runner, CK_NOFORK);
    srunner_run(runner, "bench", "job", CK_SILENT);
    if (srunner_ntests_failed(runner) > 0)
        bench_abort("%s", tr_msg(srunner_failures(runner)[0]));
    srunner_free(runner);
}

struct lab checked_lab(const struct rig *rig)
{
    struct lab lab = {.folder = rig->folder, .address = rig_invite(rig).address};
    STR_COPY(lab.invite, rig->invite);
    return lab;
}
