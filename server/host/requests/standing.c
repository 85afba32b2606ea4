#include "server/host/requests/standing.h"

#include "common/base/mem.h"
#include "server/host/connections/peer_identity.h"
#include "server/host/requests/login_key.h"
#include "server/host/services.h"
#include "server/host/sessions/invites.h"
#include "server/store/accounts.h"

struct inquiry {
    struct standing standing;
    int answers_due;
    standing_fn *done;
    void *context;
};

static void count_answer(struct inquiry *inquiry)
{
    if (--inquiry->answers_due > 0)
        return;
    inquiry->done(inquiry->context, inquiry->standing);
    free(inquiry);
}

static void on_link_found(void *context, const struct store_account_answer *answer)
{
    struct inquiry *inquiry = context;
    inquiry->standing.has_link = answer->account.id != 0;
    count_answer(inquiry);
}

static void on_key_found(void *context, const struct store_account_answer *answer)
{
    struct inquiry *inquiry = context;
    inquiry->standing.is_known = answer->account.id != 0;
    count_answer(inquiry);
}

void standing_find(const struct services *services, const char *code,
                   const struct peer_identity *peer, standing_fn *done, void *context)
{
    struct invite_code read;
    char secret[SECRET_HEX_BYTES];
    bool has_code = invites_read_code(code, &read, secret);
    struct inquiry *inquiry = mem_alloc(1, sizeof *inquiry);
    *inquiry = (struct inquiry){.answers_due = 1, .done = done, .context = context};
    inquiry->standing.is_invited =
        services->options->open || (has_code && invites_accept(services->invites, &read));
    if (has_code && !inquiry->standing.is_invited) {
        inquiry->answers_due++;
        store_find_link(services->store, secret, on_link_found, inquiry);
    }
    if (*peer->proved_key) {
        inquiry->answers_due++;
        store_find_key(services->store, login_key_of(peer, "").text, on_key_found, inquiry);
    }
    count_answer(inquiry);
}
