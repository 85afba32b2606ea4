/* `pass`: checking the pass that a device holds, and making a new one. */
#include "common/base/mem.h"
#include "common/net/crypto.h"
#include "common/os/log.h"
#include "server/host/requests/handlers.h"

struct pending_pass {
    struct session *session;
    char fresh[PASS_BYTES]; /* It becomes the name's only if the store says so. */
};

static void answer(struct session *session, const char *fresh,
                   const struct store_account_answer *stored)
{
    struct reply reply = {.type = REPLY_PASS};
    if (stored->verdict == STORE_NO_SUCH_NAME) {
        session_refuse(session, "need_invite", KEY_ENDED_TEXT);
        return;
    }
    if (stored->verdict == STORE_CREATED) {
        log_info("%s has a new pass", stored->account.name);
        reply.pass = (struct reply_pass){.pass = fresh, .is_new = true};
    } else if (stored->verdict == STORE_OK) {
        reply.pass.pass = session->request.pass.held;
    }
    session_reply(session, &reply);
}

static void on_stored(void *context, const struct store_account_answer *stored)
{
    struct pending_pass *pending = context;
    if (connection_resume(pending->session->connection))
        answer(pending->session, pending->fresh, stored);
    free(pending);
}

void pass_handle(struct session *session)
{
    const struct request_pass *request = &session->request.pass;
    struct pending_pass *pending = mem_alloc(1, sizeof *pending);
    pending->session = session;
    uint8_t random[PASS_DIGITS];
    crypto_random(random, sizeof random);
    pass_from_random(random, pending->fresh);
    struct store_pass pass = {.key = session->key,
                              .held = request->held,
                              .fresh = pending->fresh,
                              .replace = request->replace};
    connection_wait(session->connection);
    store_ensure_pass(session->services->store, &pass, on_stored, pending);
}
