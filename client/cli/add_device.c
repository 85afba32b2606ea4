/* mischief link */
#include <stdio.h>

#include "client/cli/commands.h"
#include "client/cli/question.h"
#include "common/os/options.h"
#include "common/text/name.h"

int add_device_main(int argc, char **argv)
{
    struct question question = {
        .log_in = true,
        .request = &(struct request){.type = REQUEST_LINK},
        .wanted = REPLY_LINK,
    };
    const struct option_def options[] = {
        {"name", "NAME", "Which of your names to link (default: the last one used there)",
         .text = &question.name},
        {0},
    };
    const struct usage usage = {
        .command = "mischief link",
        .synopsis = "[SERVER] [--name NAME]",
        .about = "Prints an invite that lets one more device play under your name. It works once,\n"
                 "for ten minutes. Asking for it logs you in, which ends a session that is open.",
        .options = options,
        .operands_max = 1,
    };
    struct operands operands;
    int status = options_parse(&usage, argc, argv, &operands);
    if (status != OPTIONS_PARSED)
        return status;
    struct failure failure;
    if (question.name && !name_check(question.name, &failure))
        return options_refuse(&usage, "%s", failure.text);
    question.server = operands.count ? operands.at[0] : NULL;

    struct reply reply;
    if (!question_ask(&question, &reply, &failure))
        return failure_report("mischief", &failure);
    fputs("On the other device, within ten minutes, run 'mischief INVITE' with this invite,\n"
          "and give your name. It works once. Show it to nobody else.\n",
          stderr);
    puts(reply.link.invite);
    reply_free(&reply);
    return EXIT_SUCCESS;
}
