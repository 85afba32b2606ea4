#include "client/cli/question.h"

#include "client/cli/target.h"
#include "client/link/one_request.h"
#include "common/os/options.h"
#include "common/text/name.h"

int question_read_arguments(struct question *question, const struct usage *usage, int argc,
                            char **argv)
{
    struct operands operands;
    int status = options_parse(usage, argc, argv, &operands);
    if (status != OPTIONS_PARSED)
        return status;
    struct failure failure;
    if (question->name && !name_check(question->name, &failure))
        return options_refuse(usage, "%s", failure.text);
    question->server = operands.count ? operands.at[0] : NULL;
    return OPTIONS_PARSED;
}

bool question_ask(struct question *question, struct reply *reply, struct failure *failure)
{
    struct target target;
    struct target_wish wish = {.server = question->server,
                               .local = question->local,
                               .needs_name = question->log_in && !question->name};
    if (!target_open(&target, &wish, failure))
        return false;
    question->local = target.local;
    if (!target.local && !target.hosted)
        question->reached = target.options.address;
    question->by_https = target.options.is_https;
    const char *name = question->name ? question->name : target.name;
    bool answered =
        question->log_in && !*name
            ? FAIL(failure,
                   "you have not played on this server from here; play first, or give --name")
            : link_one_request(&target.options, question->log_in ? name : NULL, question->request,
                               question->wanted, reply, failure);
    target_close(&target);
    return answered;
}
