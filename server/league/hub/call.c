#include "server/league/hub/call.h"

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

struct league_call {
    struct hub *hub;
    struct call_port port;
    uv_timer_t deadline;
    struct allowance *allowance; /* Null until it is admitted. */
    char name[NAME_BYTES];
    struct buf file;
    bool is_waiting; /* For the store or a verdict. */
    bool is_ended;
};

static void on_closed(uv_handle_t *deadline)
{
    struct league_call *call = deadline->data;
    buf_free(&call->file);
    free(call);
}

void call_end(struct league_call *call)
{
    call->is_ended = true;
    if (call->allowance && call->allowance->call == call)
        call->allowance->call = NULL;
    if (!call->is_waiting)
        uv_close((uv_handle_t *)&call->deadline, on_closed);
}

static void dismiss(struct league_call *call, const char *why)
{
    struct buf line = {0};
    wire_write_error(&line, why);
    call->port.send(call->port.context, &line);
    buf_free(&line);
    call->port.close(call->port.context);
}

static void on_deadline(uv_timer_t *deadline)
{
    dismiss(deadline->data, "the league waited too long to hear from this server");
}

static void answer(struct league_call *call, struct buf *line)
{
    call->port.send(call->port.context, line);
    buf_free(line);
    uv_timer_start(&call->deadline, on_deadline, QUESTION_TIMEOUT_MS, 0);
}

static void begin_wait(struct league_call *call)
{
    call->is_waiting = true;
    uv_timer_stop(&call->deadline);
}

/* False where the connection has closed meanwhile. */
static bool end_wait(struct league_call *call)
{
    call->is_waiting = false;
    if (call->is_ended)
        call_end(call);
    return !call->is_ended;
}

/* False where the member has had too much, and is sent away. */
static bool charge(struct league_call *call, size_t questions)
{
    uint64_t now_ms = uv_now(call->hub->loop);
    if (!allowance_may_ask(call->allowance, now_ms)) {
        dismiss(call, "this server has asked too much of the league, and must wait");
        return false;
    }
    allowance_charge(call->allowance, questions * QUESTION_MS, now_ms);
    return true;
}

static void welcome(struct league_call *call)
{
    const struct store *store = call->hub->store;
    struct daily_calendar calendar = store_calendar(store);
    struct wire_welcome welcome = {.turn_s = calendar.turn_s};
    STR_COPY(welcome.league, call->hub->name);
    STR_COPY(welcome.member, call->name);
    int today = daily_today(&calendar, time(NULL));
    for (int i = 0; i < STORE_LEAGUE_DAYS; i++)
        welcome.days[i] =
            (struct store_day_seed){today + i, store_shared_daily_seed(store, today + i)};
    struct buf line = {0};
    wire_write_welcome(&line, &welcome);
    answer(call, &line);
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
    struct league_call *call = context;
    if (!end_wait(call))
        return;
    const char *refusal = describe_refusal(result);
    if (refusal) {
        dismiss(call, refusal);
        return;
    }
    if (result == STORE_MEMBER_JOINED)
        log_info("%s has joined the league, from %s", member->name, call->port.address);
    STR_COPY(call->name, member->name);
    call->allowance = allowance_of(&call->hub->allowances, member->id);
    if (call->allowance->call)
        dismiss(call->allowance->call, "another server with this one's key has called the league");
    call->allowance->call = call;
    if (charge(call, 1))
        welcome(call);
}

static void take_hello(struct league_call *call, const struct wire_hello *hello)
{
    if (!hub_is_open(call->hub)) {
        dismiss(call, "that server is no league; ask its host for the output of `admin "
                      "league-invite`");
        return;
    }
    begin_wait(call);
    struct store_applicant applicant = {.key = hello->key.bytes,
                                        .former_hash = hello->was.bytes,
                                        .name = hello->name,
                                        .is_invited = hub_accepts(call->hub, hello->invite)};
    store_admit_member(call->hub->store, &applicant, on_admitted, call);
}

static void on_changes(void *context, const struct store_changes *changes)
{
    struct league_call *call = context;
    if (!end_wait(call))
        return;
    if (!changes) {
        dismiss(call, "the league cannot read its board just now");
        return;
    }
    struct buf line = {0};
    wire_write_changes(&line, changes);
    answer(call, &line);
}

static void give_verdict(struct league_call *call, const struct verdict *verdict)
{
    struct buf line = {0};
    wire_write_verdict(&line, verdict);
    answer(call, &line);
}

static void on_verdict(void *context, const struct verdict *verdict)
{
    struct league_call *call = context;
    if (verdict->kind == VERDICT_COUNTED)
        log_info("a run from %s is on the league's board", call->name);
    else if (verdict->kind != VERDICT_KNOWN)
        log_info("a run from %s is %s: %s", call->name,
                 verdict->kind == VERDICT_REFUSED ? "refused" : "put off", verdict->reason);
    if (end_wait(call))
        give_verdict(call, verdict);
}

static void take_file(struct league_call *call)
{
    static const struct verdict busy = {VERDICT_LATER, "the league is still checking the last run"};
    static const struct verdict spent = {VERDICT_LATER,
                                         "this server has had its share of checking for now"};
    struct allowance *allowance = call->allowance;
    struct digest digest = crypto_digest(call->file.bytes, call->file.size);
    if (allowance->is_checking) {
        give_verdict(call, &busy);
    } else if (allowance->last_verdict.kind != VERDICT_LATER &&
               crypto_equal(&digest, &allowance->last_file, sizeof digest)) {
        give_verdict(call, &allowance->last_verdict);
    } else if (!allowance_may_check(allowance, uv_now(call->hub->loop))) {
        give_verdict(call, &spent);
    } else {
        allowance->last_file = digest;
        begin_wait(call);
        hub_judge(call->hub, allowance, &call->file, on_verdict, call);
    }
    buf_free(&call->file);
}

static void take_piece(struct league_call *call, const struct wire_request *request)
{
    size_t size = call->file.size + request->piece.size;
    if (size > WIRE_RUN_BYTES_MAX) {
        allowance_charge(call->allowance, size / BYTES_PER_QUESTION * QUESTION_MS,
                         uv_now(call->hub->loop));
        dismiss(call, "that run's file is larger than a league takes");
        return;
    }
    buf_add(&call->file, request->piece.bytes, request->piece.size);
    if (!request->has_more && charge(call, 1 + size / BYTES_PER_QUESTION))
        take_file(call);
}

static void take(struct league_call *call, const struct wire_request *request)
{
    if (call->is_waiting || (request->type == WIRE_HELLO) == (call->allowance != NULL)) {
        dismiss(call, "that message is out of turn");
    } else if (request->type == WIRE_HELLO) {
        take_hello(call, &request->hello);
    } else if (request->type == WIRE_RUN_PIECE) {
        take_piece(call, request);
    } else if (charge(call, 1)) {
        begin_wait(call);
        store_query_changes(call->hub->store, request->after, on_changes, call);
    }
}

void call_receive(struct league_call *call, const char *line, size_t size)
{
    struct wire_request request;
    struct failure failure;
    if (wire_read_request(line, size, &request, &failure))
        take(call, &request);
    else
        dismiss(call, failure.text);
    buf_free(&request.piece);
}

struct league_call *call_begin(struct hub *hub, const struct call_port *port)
{
    struct league_call *call = mem_alloc(1, sizeof *call);
    *call = (struct league_call){.hub = hub, .port = *port};
    uv_timer_init(hub->loop, &call->deadline);
    call->deadline.data = call;
    uv_timer_start(&call->deadline, on_deadline, HELLO_TIMEOUT_MS, 0);
    return call;
}
