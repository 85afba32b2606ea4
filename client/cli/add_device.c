/* mischief link */
#include <stdio.h>

#include "client/cli/commands.h"
#include "client/cli/question.h"
#include "common/base/str.h"
#include "common/net/invite.h"
#include "common/net/origin.h"
#include "common/os/options.h"

static bool is_loopback(const struct address *address)
{
    return str_equal_nocase(address->host, "localhost") || str_equal(address->host, "::1") ||
           strncmp(address->host, "127.", strlen("127.")) == 0;
}

static char *format_https(const struct invite *invite, char text[static INVITE_TEXT_BYTES_MAX])
{
    char origin[ORIGIN_TEXT_BYTES_MAX];
    char code[INVITE_CODE_BYTES];
    origin_format(&(struct origin){.secure = true, .address = invite->address}, origin);
    str_format(text, INVITE_TEXT_BYTES_MAX, "%s/#%s", origin,
               invite_code_format(&invite->code, code));
    return text;
}

/* The server cannot know of a forwarded port or a tunnel, so the address that worked for this
 * device is the better one; unless it only says that this device is the server's own machine. */
static void print_link(const char *link, const struct question *question)
{
    const struct address *reached = &question->reached;
    struct invite invite;
    char text[INVITE_TEXT_BYTES_MAX];
    if (*reached->host && invite_parse(link, &invite, NULL) &&
        !(is_loopback(reached) && reached->port == invite.address.port)) {
        invite.address = *reached;
        link = question->by_https ? format_https(&invite, text) : invite_format(&invite, text);
    }
    puts(link);
}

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
                 "for ten minutes. A game that you have open goes on.",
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
    fputs("On the other device, within ten minutes, run 'mischief INVITE' with this invite.\n"
          "It works once. Show it to nobody else.\n",
          stderr);
    print_link(reply.link.invite, &question);
    reply_free(&reply);
    return EXIT_SUCCESS;
}
