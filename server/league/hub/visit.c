#include "server/league/hub/visit.h"

#include <time.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/log.h"
#include "server/league/hub/hub.h"
#include "server/store/daily.h"
#include "server/store/league/members.h"

enum {
    HELLO_TIMEOUT_MS = 10000,
    /* From an answer to the end of the next question, which may be a whole file. */
    QUESTION_TIMEOUT_MS = 60000,
    /* What a question is charged as, and how much of a file counts as one. */
    QUESTION_MS = 20,
    BYTES_PER_QUESTION = 256 << 10,
};

struct visit {
    struct hub *hub;
    struct visit_port port;
    uv_timer_t deadline;
    struct standing *standing; /* Null until it is admitted. */
    char name[NAME_BYTES];
    struct buf file;
    bool is_waiting; /* For the store or a verdict. */
    bool is_ended;
};

static void on_closed(uv_handle_t *deadline)
{
    struct visit *visit = deadline->data;
    buf_free(&visit->file);
    free(visit);
}

void visit_end(struct visit *visit)
{
    visit->is_ended = true;
    if (visit->standing && visit->standing->visit == visit)
        visit->standing->visit = NULL;
    if (!visit->is_waiting)
        uv_close((uv_handle_t *)&visit->deadline, on_closed);
}

static void dismiss(struct visit *visit, const char *why)
{
    struct buf line = {0};
    wire_write_error(&line, why);
    visit->port.send(visit->port.context, &line);
    buf_free(&line);
    visit->port.close(visit->port.context);
}

static void on_deadline(uv_timer_t *deadline)
{
    dismiss(deadline->data, "the league waited too long to hear from this server");
}

static void answer(struct visit *visit, struct buf *line)
{
    visit->port.send(visit->port.context, line);
    buf_free(line);
    uv_timer_start(&visit->deadline, on_deadline, QUESTION_TIMEOUT_MS, 0);
}

static void begin_wait(struct visit *visit)
{
    visit->is_waiting = true;
    uv_timer_stop(&visit->deadline);
}

/* False where the connection has closed meanwhile. */
static bool end_wait(struct visit *visit)
{
    visit->is_waiting = false;
    if (visit->is_ended)
        visit_end(visit);
    return !visit->is_ended;
}

/* False where the member has had too much, and is sent away. */
static bool charge(struct visit *visit, size_t questions)
{
    uint64_t now_ms = uv_now(visit->hub->loop);
    if (!standing_may_ask(visit->standing, now_ms)) {
        dismiss(visit, "this server has asked too much of the league, and must wait");
        return false;
    }
    standing_charge(visit->standing, questions * QUESTION_MS, now_ms);
    return true;
}

static void welcome(struct visit *visit)
{
    const struct store *store = visit->hub->store;
    struct daily_calendar calendar = store_calendar(store);
    struct wire_welcome welcome = {.turn_s = calendar.turn_s};
    STR_COPY(welcome.league, visit->hub->name);
    STR_COPY(welcome.member, visit->name);
    int today = daily_today(&calendar, time(NULL));
    for (int i = 0; i < STORE_LEAGUE_DAYS; i++)
        welcome.days[i] =
            (struct store_day_seed){today + i, store_shared_daily_seed(store, today + i)};
    struct buf line = {0};
    wire_write_welcome(&line, &welcome);
    answer(visit, &line);
}

static const char *describe_refusal(enum store_membership result)
{
    switch (result) {
    case STORE_MEMBER_UNKNOWN:
        return "that invite is not the league's: it has been replaced, or is the one for players; "
               "ask the league's host for the output of `admin league-invite`";
    case STORE_MEMBER_REMOVED:
        return "the league's host has removed this server; ask them for a new invite";
    case STORE_MEMBER_NO_ROOM:
        return "the league is full; ask its host to remove a member";
    default:
        return NULL;
    }
}

static void on_admitted(void *context, enum store_membership result,
                        const struct store_member *member)
{
    struct visit *visit = context;
    if (!end_wait(visit))
        return;
    const char *refusal = describe_refusal(result);
    if (refusal) {
        dismiss(visit, refusal);
        return;
    }
    if (result == STORE_MEMBER_JOINED)
        log_info("%s has joined the league, from %s", member->name, visit->port.address);
    STR_COPY(visit->name, member->name);
    visit->standing = standing_of(&visit->hub->standings, member->id);
    if (visit->standing->visit)
        dismiss(visit->standing->visit, "another server with this one's key has called the league");
    visit->standing->visit = visit;
    if (charge(visit, 1))
        welcome(visit);
}

static void take_hello(struct visit *visit, const struct wire_hello *hello)
{
    if (!hub_is_open(visit->hub)) {
        dismiss(visit, "that server is no league; ask its host for the output of `admin "
                       "league-invite`");
        return;
    }
    begin_wait(visit);
    store_admit_member(visit->hub->store, hello->key.bytes, hello->name,
                       hub_accepts(visit->hub, hello->invite), on_admitted, visit);
}

static void on_changes(void *context, const struct store_changes *changes)
{
    struct visit *visit = context;
    if (!end_wait(visit))
        return;
    if (!changes) {
        dismiss(visit, "the league cannot read its board just now");
        return;
    }
    struct buf line = {0};
    wire_write_changes(&line, changes);
    answer(visit, &line);
}

static void give_verdict(struct visit *visit, const struct verdict *verdict)
{
    struct buf line = {0};
    wire_write_verdict(&line, verdict);
    answer(visit, &line);
}

static void on_verdict(void *context, const struct verdict *verdict)
{
    struct visit *visit = context;
    if (verdict->kind == VERDICT_COUNTED)
        log_info("a run from %s is on the league's board", visit->name);
    else if (verdict->kind != VERDICT_KNOWN)
        log_info("a run from %s is %s: %s", visit->name,
                 verdict->kind == VERDICT_REFUSED ? "refused" : "put off", verdict->reason);
    if (end_wait(visit))
        give_verdict(visit, verdict);
}

static void take_file(struct visit *visit)
{
    static const struct verdict busy = {VERDICT_LATER, "the league is still checking the last run"};
    static const struct verdict spent = {VERDICT_LATER,
                                         "this server has had its share of checking for now"};
    struct standing *standing = visit->standing;
    struct digest digest = crypto_digest(visit->file.bytes, visit->file.size);
    if (standing->is_checking) {
        give_verdict(visit, &busy);
    } else if (standing->last_verdict.kind != VERDICT_LATER &&
               crypto_equal(&digest, &standing->last_file, sizeof digest)) {
        give_verdict(visit, &standing->last_verdict);
    } else if (!standing_may_check(standing, uv_now(visit->hub->loop))) {
        give_verdict(visit, &spent);
    } else {
        standing->last_file = digest;
        begin_wait(visit);
        hub_judge(visit->hub, standing, &visit->file, on_verdict, visit);
    }
    buf_free(&visit->file);
}

static void take_piece(struct visit *visit, const struct wire_request *request)
{
    size_t size = visit->file.size + request->piece.size;
    if (size > WIRE_RUN_BYTES_MAX) {
        standing_charge(visit->standing, size / BYTES_PER_QUESTION * QUESTION_MS,
                        uv_now(visit->hub->loop));
        dismiss(visit, "that run's file is larger than a league takes");
        return;
    }
    buf_add(&visit->file, request->piece.bytes, request->piece.size);
    if (!request->has_more && charge(visit, 1 + size / BYTES_PER_QUESTION))
        take_file(visit);
}

static void take(struct visit *visit, const struct wire_request *request)
{
    if (visit->is_waiting || (request->type == WIRE_HELLO) == (visit->standing != NULL)) {
        dismiss(visit, "that message is out of turn");
    } else if (request->type == WIRE_HELLO) {
        take_hello(visit, &request->hello);
    } else if (request->type == WIRE_RUN_PIECE) {
        take_piece(visit, request);
    } else if (charge(visit, 1)) {
        begin_wait(visit);
        store_query_changes(visit->hub->store, request->after, on_changes, visit);
    }
}

void visit_receive(struct visit *visit, const char *line, size_t size)
{
    struct wire_request request;
    struct failure failure;
    if (wire_read_request(line, size, &request, &failure))
        take(visit, &request);
    else
        dismiss(visit, failure.text);
    buf_free(&request.piece);
}

struct visit *visit_begin(struct hub *hub, const struct visit_port *port)
{
    struct visit *visit = mem_alloc(1, sizeof *visit);
    *visit = (struct visit){.hub = hub, .port = *port};
    uv_timer_init(hub->loop, &visit->deadline);
    visit->deadline.data = visit;
    uv_timer_start(&visit->deadline, on_deadline, HELLO_TIMEOUT_MS, 0);
    return visit;
}
