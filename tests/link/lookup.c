/* Name servers that are slow, or never answer. This program's getaddrinfo() takes the place of the
 * system's, so nothing leaves the machine. */
#include <netdb.h>

#include "client/link/link.h"
#include "common/base/str.h"
#include "common/net/dial.h"
#include "tests/link/mock.h"
#include "tests/net/loopback.h"
#include "tests/support/suite.h"

/* NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): it takes no context. */
static uv_sem_t may_answer;

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
int getaddrinfo(const char *host, const char *port, const struct addrinfo *hints,
                struct addrinfo **list)
{
    (void)hints;
    uv_sem_wait(&may_answer);
    uint64_t number;
    if (!str_equal(host, "tower.test") || !str_to_u64(port, &number))
        return EAI_NONAME;
    struct sockaddr_in *address = mem_alloc(1, sizeof *address);
    uv_ip4_addr("127.0.0.1", (int)number, address);
    *list = mem_alloc(1, sizeof **list);
    **list = (struct addrinfo){.ai_addr = (void *)address, .ai_addrlen = sizeof *address};
    return 0;
}

void freeaddrinfo(struct addrinfo *list)
{
    free(list->ai_addr);
    free(list);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

struct call {
    uv_loop_t loop;
    struct net *net;
    struct mock mock;
    struct link *link;
    enum session_state state;
    struct failure failure;
};

static void on_state(void *owner, enum session_state state, const char *reason)
{
    struct call *call = owner;
    call->state = state;
    failure_set(&call->failure, "%s", reason);
}

static void call_prepare(struct call *call)
{
    *call = (struct call){.state = SESSION_RECONNECTING};
    uv_sem_init(&may_answer, 0);
    uv_loop_init(&call->loop);
    call->net = net_new_client(&call->loop, NULL);
    mock_start(&call->mock, &call->loop);
}

static void call_start(struct call *call, const char *host, int beat_ms)
{
    static const struct session_handlers handlers = {.state = on_state};
    call_prepare(call);
    struct link_options options = {call->net, call->mock.address, .beat_ms = beat_ms};
    STR_COPY(options.address.host, host);
    call->link = link_open(&options, &handlers, call);
}

static void call_end(struct call *call)
{
    if (call->link)
        link_close(call->link);
    mock_stop(&call->mock);
    net_close(call->net);
    loopback_finish(&call->loop);
}

static void on_ready(void *owner)
{
    stream_close(dial_take_stream(owner));
}

static void on_failed(void *owner, bool resolved, enum stream_end end, const char *why)
{
    (void)owner, (void)resolved, (void)end;
    ck_abort_msg("%s", why);
}

START_TEST(a_lookup_that_meets_dead_name_servers_connects)
{
    static const struct stream_kind kind = {REPLY_BYTES_MAX, REPLY_BYTES_MAX, .ready = on_ready};
    struct call call;
    call_prepare(&call);
    struct address address = {"tower.test", call.mock.address.port};
    struct dial dial = {call.net, &address, &kind, &dial, on_failed, .beat_ms = 1};
    uv_timer_init(&call.loop, &dial.timer);
    dial_start(&dial);

    /* Half a minute's worth of beats pass. Then the clock stops, and the name server answers. */
    RUN_UNTIL(&call.loop, dial.beats * SESSION_BEAT_MS >= 30 * 1000);
    uv_timer_stop(&dial.timer);
    uv_timer_set_repeat(&dial.timer, 0);
    uv_sem_post(&may_answer);
    RUN_UNTIL(&call.loop, !dial.lookup && !dial.stream);
    ck_assert_int_eq(call.mock.connections, 1);
    uv_close((uv_handle_t *)&dial.timer, NULL);
    call_end(&call);
}

START_TEST(an_unknown_name_is_said_to_be_that)
{
    struct call call;
    call_start(&call, "towre.test", 0);
    uv_sem_post(&may_answer);
    RUN_UNTIL(&call.loop, call.state == SESSION_CLOSED);
    ASSERT_HOLDS(call.failure.text, "cannot find the host towre.test");
    ASSERT_HOLDS(call.failure.text, gai_strerror(EAI_NONAME));
    call_end(&call);
}

START_TEST(a_lookup_that_never_ends_is_given_up_and_holds_up_no_exit)
{
    struct call call;
    call_start(&call, "tower.test", 1);
    RUN_UNTIL(&call.loop, call.state == SESSION_CLOSED);
    ASSERT_HOLDS(call.failure.text, "cannot find the host tower.test (no answer)");
    call_end(&call);
}

TEST_MAIN(a_lookup_that_meets_dead_name_servers_connects, an_unknown_name_is_said_to_be_that,
          a_lookup_that_never_ends_is_given_up_and_holds_up_no_exit)
