/* Anyone may ask for scores and replays, without a login, and some answers are costly. So queries
 * wait in a fair queue, and only a few are with the store at once: that also bounds how many
 * answers the loop has to write between two players' actions. */
#include "server/host/requests/boards.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/host/limits/fair_queue.h"
#include "server/store/scores/scores.h"

enum { QUERIES_RUNNING_MAX = 2, QUERIES_WAITING_MAX = 256, QUERY_CREDIT_NS = 20 * 1000 * 1000 };

/* A session that has asked. It is remembered for what its queries have cost. */
struct board_reader {
    struct session *session;
    struct fair_place place;
};

struct boards {
    struct fair_queue waiting;
    int running_count;
};

static struct session *session_at(struct fair_place *place)
{
    return CONTAINER_OF(place, struct board_reader, place)->session;
}

static void start_queries(const struct services *services);

/* Ends the wait for a query. `reply` is sent where the status is no refusal. */
static void answer(struct session *session, const struct store_status *status,
                   const struct reply *reply)
{
    if (!connection_resume(session->connection))
        return;
    if (status->code)
        session_refuse(session, str_equal(status->code, "bad_query") ? "bad_message" : status->code,
                       "%s", status->text);
    else
        session_reply(session, reply);
}

static void finish_query(struct session *session, const struct store_status *status,
                         const struct reply *reply, uint64_t cost_ns)
{
    uint64_t began_ns = uv_hrtime();
    answer(session, status, reply);
    fair_queue_charge(&session->board_reader->place, cost_ns + uv_hrtime() - began_ns);
    session->services->boards->running_count--;
    start_queries(session->services);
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

static void start_queries(const struct services *services)
{
    struct boards *boards = services->boards;
    while (boards->waiting.count && boards->running_count < QUERIES_RUNNING_MAX) {
        struct session *session = session_at(fair_queue_take_first(&boards->waiting));
        if (connection_is_closed(session->connection)) {
            connection_resume(session->connection);
            continue;
        }
        const struct request *request = &session->request;
        boards->running_count++;
        if (request->type == REQUEST_SCORES)
            store_query_scores(services->store, &request->query, on_scores, session);
        else
            store_query_replay(services->store, request->replay.score, request->replay.chunk,
                               on_chunk, session);
    }
}

struct boards *boards_new(void)
{
    struct boards *boards = mem_alloc(1, sizeof *boards);
    fair_queue_init(&boards->waiting, QUERY_CREDIT_NS);
    return boards;
}

void boards_free(struct boards *boards)
{
    free(boards);
}

void boards_forget(struct session *session)
{
    free(session->board_reader);
}

void boards_handle_query(struct session *session)
{
    static const struct store_status busy = {.code = "unavailable",
                                             .text = "The server is busy. Try again in a moment."};
    struct boards *boards = session->services->boards;
    if (!session->board_reader) {
        session->board_reader = mem_alloc(1, sizeof *session->board_reader);
        session->board_reader->session = session;
    }
    connection_wait(session->connection);
    fair_queue_add(&boards->waiting, &session->board_reader->place);
    if (boards->waiting.count > QUERIES_WAITING_MAX)
        answer(session_at(fair_queue_take_last(&boards->waiting)), &busy, NULL);
    start_queries(session->services);
}
