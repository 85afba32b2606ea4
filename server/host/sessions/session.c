#include "server/host/sessions/session.h"

#include "server/host/runs/run.h"

void session_reply(struct session *session, const struct reply *reply)
{
    connection_reply(session->connection, session->run ? session->run->last_write : 0, reply);
}

void session_notice(struct session *session, const char *format, ...)
{
    struct buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vformat(&text, format, args);
    va_end(args);
    session_reply(session, &(struct reply){.type = REPLY_NOTICE, .notice = buf_text(&text)});
    buf_free(&text);
}

void session_error(struct session *session, const char *code, const char *re, const char *text)
{
    struct reply reply = {.type = REPLY_ERROR, .error = {.code = code, .text = text, .re = re}};
    if (session->member && !session->watching) {
        reply.error.has_ack = true;
        reply.error.ack = run_character(session->run, session->member).seq;
    }
    session_reply(session, &reply);
}

void session_refuse(struct session *session, const char *code, const char *format, ...)
{
    struct buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vformat(&text, format, args);
    va_end(args);
    session_error(session, code, request_name(session->request.type), buf_text(&text));
    buf_free(&text);
}

void session_dismiss(struct session *session, const char *reason, bool retry, const char *text)
{
    session_reply(session, &(struct reply){.type = REPLY_BYE, .bye = {reason, text, retry}});
    connection_close(session->connection);
}

static void on_own_account(void *context, const struct store_account_answer *answer)
{
    struct session *session = context;
    if (answer->account.id == session->account.id)
        session->account = answer->account;
}

static void on_named(void *context, const struct store_account_answer *answer)
{
    struct session *session = context;
    session->lookup.named = answer->account;
    if (!answer->account.id) {
        session_refuse(session, "no_such_player",
                       "Nobody here has that name. The lobby lists who is playing.");
        session->lookup.then = NULL;
    }
}

static void on_runs(void *context, const struct store_run_list *list)
{
    struct session *session = context;
    VEC_ASSIGN(&session->lookup.unfinished, &list->unfinished);
    session->lookup.again_run = list->again;
    if (connection_resume(session->connection) && session->lookup.then)
        session->lookup.then(session);
}

static void on_career(void *context, struct store_career career)
{
    struct session *session = context;
    const struct campaign *ladder = catalogue_default(session->services->catalogue);
    career.cuts_open = int_min(career.cuts_open, (int)ladder->cuts.count);
    session->lookup.career = career;
}

void session_look_up_career(struct session *session)
{
    const struct services *services = session->services;
    store_find_career(services->store, session->account.id,
                      catalogue_default(services->catalogue)->id, on_career, session);
}

/* The answers come in order, so one wait covers them all. */
void session_look_up(struct session *session, const char *name,
                     void (*then)(struct session *session))
{
    struct store *store = session->services->store;
    session->lookup.then = then;
    session->lookup.named = (struct store_account){0};
    connection_wait(session->connection);
    store_find_account(store, session->account.name, on_own_account, session);
    if (name)
        store_find_account(store, name, on_named, session);
    session_look_up_career(session);
    store_list_runs(store, session->account.id, on_runs, session);
}
