/* mischief pass */
#include <stdio.h>

#include "client/cli/commands.h"
#include "client/cli/question.h"
#include "common/os/options.h"

static bool print_pass(const struct reply_pass *reply, struct failure *failure)
{
    char plain[PASS_BYTES];
    char shown[PASS_SHOWN_BYTES];
    if (!pass_parse(reply->pass, plain, NULL))
        return FAIL(failure, "your pass was made on another device, and the server cannot show it. "
                             "Look there, or add --replace for a new one, which ends the old");
    fputs("On any device, give your name and then this pass. Whoever has it can play as you.\n",
          stderr);
    puts(pass_format(plain, shown));
    return true;
}

int show_pass_main(int argc, char **argv)
{
    struct request request = {.type = REQUEST_PASS};
    struct question question = {.log_in = true, .request = &request, .wanted = REPLY_PASS};
    const struct option_def options[] = {
        {"name", "NAME", "Which of your names (default: the last one used there)",
         .text = &question.name},
        {"replace", NULL, "Make a new pass. The old one stops working; your devices go on",
         .flag = &request.pass.replace},
        {0},
    };
    const struct usage usage = {
        .command = "mischief pass",
        .synopsis = "[SERVER] [--name NAME] [--replace]",
        .about = "Prints the pass that brings your name to any device, and makes one if the name\n"
                 "has none. Only the device that made a pass can show it. A game that you have\n"
                 "open goes on.",
        .options = options,
        .operands_max = 1,
    };
    int status = question_read_arguments(&question, &usage, argc, argv);
    if (status != OPTIONS_PARSED)
        return status;

    struct reply reply;
    struct failure failure;
    if (!question_ask(&question, &reply, &failure))
        return failure_report("mischief", &failure);
    bool printed = print_pass(&reply.pass, &failure);
    reply_free(&reply);
    return printed ? EXIT_SUCCESS : failure_report("mischief", &failure);
}
