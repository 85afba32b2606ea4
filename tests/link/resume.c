/* The real server, played through a bad network. */
#include <signal.h>

#include "client/link/link.h"
#include "common/base/rng.h"
#include "common/base/str.h"
#include "tests/link/proxy.h"
#include "tests/net/loopback.h"
#include "tests/support/lab.h"
#include "tests/support/suite.h"

/* A player in an empty hall, where each action is a turn and a step east shows. */
struct walk {
    struct lab *lab;
    uv_loop_t loop;
    struct net *net;
    struct proxy proxy;
    struct link *link;

    enum session_state state;
    int losses;
    struct view view;
    int round_trip_ms;
    int turns; /* That were asked for. */
};

static void on_state(void *owner, enum session_state state, const char *reason)
{
    struct walk *walk = owner;
    ck_assert_msg(state != SESSION_CLOSED, "%s", reason);
    walk->losses += walk->state == SESSION_ONLINE;
    walk->state = state;
}

static void on_reply(void *owner, struct reply *reply)
{
    struct walk *walk = owner;
    ck_assert_msg(reply->type != REPLY_ERROR, "%s", reply->error.text);
    ck_assert(reply->type != REPLY_VIEW || view_patch(&walk->view, &reply->view));
}

static void on_round_trip(void *owner, int round_trip_ms)
{
    ((struct walk *)owner)->round_trip_ms = round_trip_ms;
}

static void walk_start(struct walk *walk, int beat_ms)
{
    static const struct session_handlers handlers = {on_state, on_reply, on_round_trip};
    *walk = (struct walk){.lab = lab_open(), .state = SESSION_CLOSED};
    lab_write_level(walk->lab, "hall", "######\n#....#\n######\n",
                    "[{'type':'player','x':1,'y':1}]");
    LAB_START(walk->lab, "--campaign", "hall", "--open");
    uv_loop_init(&walk->loop);
    walk->net = net_new_client(&walk->loop, NULL);
    proxy_start(&walk->proxy, &walk->loop, walk->lab->address.port);

    struct link_options options = {walk->net, {"127.0.0.1", walk->proxy.port}, .beat_ms = beat_ms};
    STR_FORMAT(options.key, "%0*d", KEY_HEX_DIGITS, 1);
    walk->link = link_open(&options, &handlers, walk);
    link_log_in(walk->link, "Ada");
    link_send(walk->link, &(struct request){REQUEST_NEW, .options.campaign = "hall"});
    RUN_UNTIL(&walk->loop, walk->view.cells);
    walk->turns = walk->view.you.turn;
}

/* To and fro, so that any step lost, doubled or out of order ends at a wall or a wrong cell. */
static void step(struct walk *walk, int number)
{
    enum dir dir = number % 6 < 3 ? DIR_E : DIR_W;
    ck_assert(link_act(walk->link, &(struct command){COMMAND_MOVE, .has_dir = true, .dir = dir}));
    walk->turns++;
}

static void settle(struct walk *walk, int x)
{
    RUN_UNTIL(&walk->loop, walk->state == SESSION_ONLINE && link_acts_unanswered(walk->link) == 0);
    ck_assert_int_eq(walk->view.you.turn, walk->turns);
    ck_assert_int_eq(walk->view.you.x, x);
}

static void walk_end(struct walk *walk)
{
    link_close(walk->link);
    net_close(walk->net);
    proxy_stop(&walk->proxy);
    loopback_finish(&walk->loop);
    view_free(&walk->view);
    lab_close(walk->lab);
}

START_TEST(cuts_lose_and_double_nothing)
{
    enum { CUTS = 18, STEPS_A_CUT = 5 };
    struct walk walk;
    walk_start(&walk, 0);
    walk.proxy.delay_ms = 4;
    struct rng rng = rng_stream(1, 0);
    for (int number = 0; number < CUTS * STEPS_A_CUT; number++) {
        step(&walk, number);
        for (int turns = rng_below(&rng, 6); turns > 0; turns--)
            loopback_turn(&walk.loop);
        if (number % STEPS_A_CUT == STEPS_A_CUT - 1) {
            /* Some of those steps have not reached the server, and some answers have not come. */
            RUN_UNTIL(&walk.loop, walk.state == SESSION_ONLINE);
            int losses = walk.losses;
            proxy_cut(&walk.proxy);
            RUN_UNTIL(&walk.loop, walk.losses > losses);
            RUN_UNTIL(&walk.loop, number % 2 || walk.state == SESSION_ONLINE);
        }
    }
    settle(&walk, 1);
    ck_assert_int_ge(walk.losses, CUTS);
    walk_end(&walk);
}

START_TEST(an_action_whose_answer_was_lost_is_not_repeated)
{
    struct walk walk;
    walk_start(&walk, 0);
    walk.proxy.delay_ms = 150;
    step(&walk, 0);
    settle(&walk, 2);
    ck_assert_int_ge(walk.round_trip_ms, 2 * 150);

    step(&walk, 1);
    RUN_UNTIL(&walk.loop,
              walk.proxy.under_way.count && walk.proxy.under_way.at[0].to == PROXY_CLIENT);
    proxy_cut(&walk.proxy);
    walk.proxy.delay_ms = 0;
    step(&walk, 2);
    settle(&walk, 4);
    walk_end(&walk);
}

START_TEST(silence_and_a_killed_server_are_ridden_out)
{
    struct walk walk;
    walk_start(&walk, 200);
    walk.proxy.swallowing = true;
    step(&walk, 0);
    settle(&walk, 2);
    ck_assert_int_ge(walk.losses, 1);

    step(&walk, 1);
    lab_stop(walk.lab, SIGKILL);
    RUN_UNTIL(&walk.loop, walk.state == SESSION_RECONNECTING);
    step(&walk, 2);
    lab_restart(walk.lab);
    settle(&walk, 4);
    walk_end(&walk);
}

TEST_MAIN(cuts_lose_and_double_nothing, an_action_whose_answer_was_lost_is_not_repeated,
          silence_and_a_killed_server_are_ridden_out)
