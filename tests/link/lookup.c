/* Name servers that are slow, or never answer. This program's getaddrinfo() takes the place of the
 * system's, so nothing leaves the machine. */
#include <netdb.h>

#include "client/link/internal.h"
#include "common/base/str.h"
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
    enum link_state state;
    struct failure failure;
};

static void on_state(void *owner, enum link_state state, const char *reason)
{
    struct call *call = owner;
    call->state = state;
    failure_set(&call->failure, "%s", reason);
}

static void call_start(struct call *call, const char *host)
{
    static const struct link_handlers handlers = {.state = on_state};
    *call = (struct call){.state = LINK_RECONNECTING};
    uv_sem_init(&may_answer, 0);
    uv_loop_init(&call->loop);
    call->net = net_new_client(&call->loop, NULL);
    mock_start(&call->mock, &call->loop);
    struct link_options options = {.net = call->net, .address = call->mock.address, .beat_ms = 1};
    STR_COPY(options.address.host, host);
    call->link = link_open(&options, &handlers, call);
}

/* Lets that much of the link's time pass, stops its clock, and has the name server answer. */
static void answer_after(struct call *call, int seconds)
{
    RUN_UNTIL(&call->loop, call->link->silent_beats * LINK_BEAT_MS >= seconds * 1000 ||
                               call->state != LINK_RECONNECTING);
    uv_timer_stop(&call->link->timer);
    uv_timer_set_repeat(&call->link->timer, 0);
    uv_sem_post(&may_answer);
    RUN_UNTIL(&call->loop, call->state != LINK_RECONNECTING);
}

static void call_end(struct call *call)
{
    link_close(call->link);
    mock_stop(&call->mock);
    net_close(call->net);
    loopback_finish(&call->loop);
}

START_TEST(a_lookup_that_meets_dead_name_servers_connects)
{
    struct call call;
    call_start(&call, "tower.test");
    answer_after(&call, 30);
    ck_assert_msg(call.state == LINK_ONLINE, "%s", call.failure.text);
    call_end(&call);
}

START_TEST(an_unknown_name_is_said_to_be_that)
{
    struct call call;
    call_start(&call, "towre.test");
    answer_after(&call, 5);
    ASSERT_HOLDS(call.failure.text, "cannot find the host towre.test");
    ASSERT_HOLDS(call.failure.text, gai_strerror(EAI_NONAME));
    call_end(&call);
}

START_TEST(a_lookup_that_never_ends_is_given_up_and_holds_up_no_exit)
{
    struct call call;
    call_start(&call, "tower.test");
    RUN_UNTIL(&call.loop, call.state == LINK_CLOSED);
    ASSERT_HOLDS(call.failure.text, "cannot find the host tower.test (no answer)");
    call_end(&call);
}

TEST_MAIN(a_lookup_that_meets_dead_name_servers_connects, an_unknown_name_is_said_to_be_that,
          a_lookup_that_never_ends_is_given_up_and_holds_up_no_exit)
