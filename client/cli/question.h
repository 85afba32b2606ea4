/* Asking the server that a command line names, or the remembered one. */
#pragma once

#include "common/net/address.h"
#include "common/proto/reply.h"
#include "common/proto/request.h"

struct usage;

struct question {
    const char *server; /* An invite or HOST[:PORT]; null for the remembered server. */
    bool local;         /* This user's local game instead, started if need be. */
    bool log_in;
    const char *name; /* To log in with; null for the one last used there. */
    const struct request *request;
    enum reply_type wanted;
    struct address reached; /* Set to where it was asked. No host for this user's own server. */
    bool by_https;          /* And to whether that address was an https:// link's. */
};

/* For a command whose one operand is the server, and whose options may set `name`. Returns as
 * options_parse() does. */
int question_read_arguments(struct question *question, const struct usage *usage, int argc,
                            char **argv);

/* Waits for the reply, which the caller frees. The remembered server stays as it is. Sets `local`
 * to whether the local game was asked. */
bool question_ask(struct question *question, struct reply *reply, struct failure *failure);
