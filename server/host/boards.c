#include "server/host/boards.h"

#include "common/base/str.h"
#include "server/host/output.h"
#include "server/store/scores.h"

/* Ends the wait for a query, and returns whether there is an answer to send. */
static bool has_answer(struct connection *connection, const struct store_status *status)
{
    if (!connection_resume(connection))
        return false;
    if (status->code)
        output_refuse(connection,
                      str_equal(status->code, "bad_query") ? "bad_message" : status->code, "%s",
                      status->text);
    return !status->code;
}

static void on_scores(void *context, const struct store_status *status,
                      const struct score_page *page)
{
    if (has_answer(context, status))
        output_reply(context, &(struct reply){.type = REPLY_SCORES, .scores = *page});
}

void boards_handle_scores(struct connection *connection)
{
    connection_wait(connection);
    store_query_scores(connection->host->store, &connection->request.query, on_scores, connection);
}

static void on_chunk(void *context, const struct store_status *status,
                     const struct store_replay_chunk *chunk)
{
    if (!has_answer(context, status))
        return;
    struct reply_replay replay = {.score = chunk->score.id,
                                  .chunk = chunk->number,
                                  .player = chunk->score.player,
                                  .floors = {.at = chunk->floors.at, .count = chunk->floors.count},
                                  .data = chunk->deflated};
    output_reply(context, &(struct reply){.type = REPLY_REPLAY, .replay = replay});
}

void boards_handle_replay(struct connection *connection)
{
    const struct request_replay *replay = &connection->request.replay;
    connection_wait(connection);
    store_query_replay(connection->host->store, replay->score, replay->chunk, on_chunk, connection);
}
