#include "server/content/report.h"

static void free_problems(problem_list *problems)
{
    VEC_EACH (char *, problem, problems)
        free(*problem);
    VEC_FREE(problems);
}

void content_report_free(struct content_report *report)
{
    free_problems(&report->errors);
    free_problems(&report->warnings);
}
