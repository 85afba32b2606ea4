#include "server/host/sessions/lookup.h"

#include "server/host/connections/output.h"
#include "server/store/runs/runs.h"

static void on_own_account(void *context, const struct store_account_answer *answer)
{
    struct connection *connection = context;
    if (answer->account.id == connection->account.id)
        connection->account = answer->account;
}

static void on_named(void *context, const struct store_account_answer *answer)
{
    struct connection *connection = context;
    connection->named = answer->account;
    if (!answer->account.id) {
        output_refuse(connection, "no_such_player",
                      "Nobody here has that name. The lobby lists who is playing.");
        connection->after_lookup = NULL;
    }
}

static void on_runs(void *context, const struct store_run_list *list)
{
    struct connection *connection = context;
    VEC_ASSIGN(&connection->unfinished, &list->unfinished);
    connection->again_run = list->again;
    if (connection_resume(connection) && connection->after_lookup)
        connection->after_lookup(connection);
}

/* The answers come in order, so one wait covers them all. */
void lookup_begin(struct connection *connection, const char *name,
                  void (*after_lookup)(struct connection *connection))
{
    struct store *store = connection->host->store;
    connection->after_lookup = after_lookup;
    connection->named = (struct store_account){0};
    connection_wait(connection);
    store_find_account(store, connection->account.name, on_own_account, connection);
    if (name)
        store_find_account(store, name, on_named, connection);
    store_list_runs(store, connection->account.id, on_runs, connection);
}
