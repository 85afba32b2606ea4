/* Anyone may ask for scores and replays, without a login, and some answers are costly. So queries
 * wait in a fair queue, and only a few are with the store at once: that also bounds how many
 * answers the loop has to write between two players' actions. */
#include "server/host/requests/boards.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/host/connections/output.h"
#include "server/store/scores/scores.h"

enum { QUERIES_RUNNING_MAX = 2, QUERIES_WAITING_MAX = 256, QUERY_CREDIT_NS = 20 * 1000 * 1000 };

static void start_queries(struct host *host);

/* Ends the wait for a query. `reply` is sent where the status is no refusal. */
static void answer(struct connection *connection, const struct store_status *status,
                   const struct reply *reply)
{
    if (!connection_resume(connection))
        return;
    if (status->code)
        output_refuse(connection,
                      str_equal(status->code, "bad_query") ? "bad_message" : status->code, "%s",
                      status->text);
    else
        output_reply(connection, reply);
}

static void finish_query(struct connection *connection, const struct store_status *status,
                         const struct reply *reply, uint64_t cost_ns)
{
    uint64_t began_ns = uv_hrtime();
    answer(connection, status, reply);
    fair_queue_charge(&connection->query_place, cost_ns + uv_hrtime() - began_ns);
    connection->host->queries_running--;
    start_queries(connection->host);
}

static void on_scores(void *context, const struct store_status *status,
                      const struct score_page *page, uint64_t cost_ns)
{
    finish_query(context, status, &(struct reply){.type = REPLY_SCORES, .scores = *page}, cost_ns);
}

static void on_chunk(void *context, const struct store_status *status,
                     const struct store_replay_chunk *chunk, uint64_t cost_ns)
{
    struct reply_replay replay = {.score = chunk->score.id,
                                  .chunk = chunk->number,
                                  .player = chunk->score.player,
                                  .floors = {.at = chunk->floors.at, .count = chunk->floors.count},
                                  .data = chunk->deflated};
    finish_query(context, status, &(struct reply){.type = REPLY_REPLAY, .replay = replay}, cost_ns);
}

static void start_queries(struct host *host)
{
    while (host->queries.count && host->queries_running < QUERIES_RUNNING_MAX) {
        struct connection *connection =
            CONTAINER_OF(fair_queue_take_first(&host->queries), struct connection, query_place);
        if (connection->closed) {
            connection_resume(connection);
            continue;
        }
        const struct request *request = &connection->request;
        host->queries_running++;
        if (request->type == REQUEST_SCORES)
            store_query_scores(host->store, &request->query, on_scores, connection);
        else
            store_query_replay(host->store, request->replay.score, request->replay.chunk, on_chunk,
                               connection);
    }
}

void boards_init(struct host *host)
{
    fair_queue_init(&host->queries, QUERY_CREDIT_NS);
}

void boards_handle_query(struct connection *connection)
{
    static const struct store_status busy = {.code = "unavailable",
                                             .text = "The server is busy. Try again in a moment."};
    struct host *host = connection->host;
    connection_wait(connection);
    fair_queue_add(&host->queries, &connection->query_place);
    if (host->queries.count > QUERIES_WAITING_MAX)
        answer(CONTAINER_OF(fair_queue_take_last(&host->queries), struct connection, query_place),
               &busy, NULL);
    start_queries(host);
}
