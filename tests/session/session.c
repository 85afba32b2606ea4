/* A session alone, in made-up time. tests/link plays it against a real server. */
#include "client/session/session.h"

#include "common/base/str.h"
#include "tests/session/fake_driver.h"
#include "tests/support/suite.h"

#define WELCOME "{'t':'welcome','name':'Ada','run':1}"
#define FULL_VIEW(ack) "{'t':'view','full':true,'run':1,'you':{'id':1},'ack':" #ack "}"

enum { BEAT = SESSION_BEAT_MS };

struct client {
    struct fake_driver fake;
    struct session *session;
    enum session_state state;
    char reason[LINE_BYTES];
    int replies;
    int round_trip_ms;
};

static void on_state(void *owner, enum session_state state, const char *reason)
{
    struct client *client = owner;
    client->state = state;
    STR_COPY(client->reason, reason);
}

static void on_reply(void *owner, struct reply *reply)
{
    (void)reply;
    ((struct client *)owner)->replies++;
}

static void on_round_trip(void *owner, int round_trip_ms)
{
    ((struct client *)owner)->round_trip_ms = round_trip_ms;
}

static struct fake_driver *start(struct client *client)
{
    static const struct session_handlers handlers = {on_state, on_reply, on_round_trip};
    *client = (struct client){.state = SESSION_RECONNECTING};
    struct session_driver driver = fake_driver_start(&client->fake);
    client->session = session_new(&driver, &(struct session_options){0}, &handlers, client);
    client->fake.session = client->session;
    return &client->fake;
}

static struct fake_driver *start_playing(struct client *client)
{
    struct fake_driver *fake = start(client);
    session_log_in(client->session, "Ada");
    session_connected(client->session);
    ck_assert(fake_driver_sent(fake, "'name':'Ada','key':'secret'"));
    fake_driver_say(fake, WELCOME);
    fake_driver_say(fake, FULL_VIEW(10));
    ck_assert_str_eq(fake->remembered, "Ada");
    return fake;
}

static void act(struct client *client)
{
    ck_assert(session_act(client->session, &(struct command){.kind = COMMAND_WAIT}));
}

static void reconnect(struct client *client)
{
    session_lost(client->session, "cut");
    fake_driver_wait(&client->fake, 100);
    buf_free(&client->fake.sent);
    session_connected(client->session);
}

static void end(struct client *client)
{
    session_free(client->session);
    buf_free(&client->fake.sent);
}

START_TEST(a_first_attempt_that_fails_is_the_last)
{
    struct client client;
    struct fake_driver *fake = start(&client);
    session_lost(client.session, "refused");
    fake_driver_wait(fake, 60000);
    ck_assert(client.state == SESSION_CLOSED && fake->attempts == 1);
    ck_assert_str_eq(client.reason, "refused");
    end(&client);
}

START_TEST(the_backoff_doubles_up_to_four_seconds)
{
    struct client client;
    struct fake_driver *fake = start_playing(&client);
    const uint64_t longest[] = {100, 200, 400, 800, 1600, 3200, 4000, 4000};
    for (size_t i = 0; i < COUNT_OF(longest); i++) {
        session_lost(client.session, "cut");
        fake_driver_wait(fake, longest[i] / 2);
        session_wake(client.session);
        ck_assert(!fake->is_open);
        fake_driver_wait(fake, longest[i] / 2);
        ck_assert(fake->is_open && client.state == SESSION_RECONNECTING);
    }
    end(&client);
}

START_TEST(one_silent_beat_pings_and_four_hang_up)
{
    struct client client;
    struct fake_driver *fake = start_playing(&client);
    fake_driver_wait(fake, BEAT);
    ck_assert(!fake_driver_sent(fake, "ping"));
    fake_driver_wait(fake, BEAT + 70);
    ck_assert(fake_driver_sent(fake, "ping"));
    fake_driver_say(fake, "{'t':'pong'}");
    ck_assert(client.round_trip_ms == 70 && client.replies == 2);

    fake_driver_wait(fake, (uint64_t)4 * BEAT);
    ck_assert_int_eq(client.state, SESSION_ONLINE);
    fake_driver_wait(fake, BEAT - 70);
    ck_assert_str_eq(client.reason, "the server has stopped answering");
    end(&client);
}

START_TEST(neither_a_slow_line_nor_a_sleeping_client_is_silence)
{
    struct client client;
    struct fake_driver *fake = start_playing(&client);
    for (int i = 0; i < 10; i++) {
        session_note_traffic(client.session);
        fake_driver_wait(fake, BEAT);
    }
    fake->now_ms += 3600000;
    fake_driver_wait(fake, 0);
    ck_assert(client.state == SESSION_ONLINE && fake->attempts == 1);
    end(&client);
}

START_TEST(resuming_sends_only_what_the_server_missed)
{
    struct client client;
    struct fake_driver *fake = start_playing(&client);
    act(&client);
    act(&client);
    reconnect(&client);
    session_send(client.session, &(struct request){REQUEST_SAY, .text = "back"});
    fake_driver_say(fake, WELCOME);
    ck_assert(!fake_driver_sent(fake, "'act'") && client.state == SESSION_RECONNECTING);
    fake_driver_say(fake, FULL_VIEW(11));
    ck_assert_str_eq(buf_text(&fake->sent),
                     "{'t':'act','seq':12,'do':'wait'}\n{'t':'say','text':'back'}\n");
    ck_assert_int_eq(client.state, SESSION_ONLINE);
    end(&client);
}

START_TEST(a_renamed_player_returns_under_the_new_name)
{
    struct client client;
    struct fake_driver *fake = start_playing(&client);
    reconnect(&client);
    fake_driver_say(fake, "{'t':'welcome','name':'Eve'}");
    ck_assert_str_eq(fake->remembered, "Eve");
    reconnect(&client);
    ck_assert(fake_driver_sent(fake, "'name':'Eve'"));
    end(&client);
}

START_TEST(nonsense_is_ignored_and_only_a_final_bye_ends_it)
{
    struct client client;
    struct fake_driver *fake = start_playing(&client);
    const char *const lines[] = {"\x1b[2J", "[]", "{'t':'later'}", "{'t':'bye','retry':true}"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        fake_driver_say(fake, lines[i]);
    ck_assert(client.replies == 2 && client.state == SESSION_RECONNECTING);
    fake_driver_wait(fake, 100);
    session_connected(client.session);
    fake_driver_say(fake, "{'t':'bye','text':'Out\\u001b!','retry':false}");
    ck_assert(client.state == SESSION_CLOSED && !fake->is_open);
    ck_assert_str_eq(client.reason, "Out!");
    end(&client);
}

START_TEST(a_long_look_at_the_name_prompt_goes_unnoticed)
{
    struct client client;
    struct fake_driver *fake = start(&client);
    session_connected(client.session);
    fake_driver_wait(fake, 60000);
    ck_assert(client.state == SESSION_ONLINE && !fake->is_open);
    session_log_in(client.session, "Ada");
    session_connected(client.session);
    ck_assert(fake->attempts == 2 && fake_driver_sent(fake, "'hello'"));
    end(&client);
}

START_TEST(a_missing_key_is_reported_outside_the_owners_call)
{
    struct client client;
    struct fake_driver *fake = start(&client);
    fake->has_no_key = true;
    session_connected(client.session);
    session_log_in(client.session, "Ada");
    ck_assert_int_eq(client.state, SESSION_ONLINE);
    session_connected(client.session);
    ck_assert_str_eq(client.reason, "no key");
    end(&client);
}

START_TEST(finishing_waits_for_the_answers_but_not_for_ever)
{
    for (int answered = 0; answered <= 1; answered++) {
        struct client client;
        struct fake_driver *fake = start_playing(&client);
        act(&client);
        session_finish(client.session);
        fake_driver_wait(fake, SESSION_FINISH_MS - 1);
        ck_assert_int_eq(client.state, SESSION_ONLINE);
        if (answered)
            fake_driver_say(fake, "{'t':'view','ack':11}");
        fake_driver_wait(fake, !answered);
        ck_assert(client.state == SESSION_FINISHED && !fake->is_open);
        ck_assert_int_eq(session_acts_unanswered(client.session), !answered);
        end(&client);
    }
}

#define PASS "7k3mqx0d9a52hvnce8rtw4yb6p"
#define NEWER_PASS "00000111112222233333444444"

static void ask_for_pass(struct client *client)
{
    session_send(client->session, &(struct request){.type = REQUEST_PASS});
}

START_TEST(a_typed_pass_logs_in_once_and_is_not_kept)
{
    struct client client;
    struct fake_driver *fake = start(&client);
    session_log_in_by_pass(client.session, "Ada", PASS);
    session_connected(client.session);
    ck_assert(fake_driver_sent(fake, "'pass':'" PASS "'"));
    fake_driver_say(fake, "{'t':'welcome','name':'Ada'}");
    ask_for_pass(&client);
    ck_assert(fake_driver_sent(fake, "'held':'" PASS "'"));
    fake_driver_say(fake, "{'t':'pass','pass':'" PASS "'}");
    ck_assert_str_eq(fake->pass, "");
    reconnect(&client);
    ck_assert(fake_driver_sent(fake, "'pass':''"));
    end(&client);
}

START_TEST(a_new_pass_is_kept_and_follows_a_rename)
{
    struct client client;
    struct fake_driver *fake = start_playing(&client);
    ask_for_pass(&client);
    ck_assert(fake_driver_sent(fake, "{'t':'pass'}"));
    fake_driver_say(fake, "{'t':'pass','pass':'" PASS "','new':true}");
    ck_assert_str_eq(fake->pass, PASS);
    fake_driver_say(fake, "{'t':'pass','pass':'nonsense','new':true}");
    ck_assert_str_eq(fake->pass, PASS);

    /* Another client on this device replaces it, and the host renames the player. */
    STR_COPY(fake->pass, NEWER_PASS);
    reconnect(&client);
    ask_for_pass(&client);
    ck_assert(!fake_driver_sent(fake, "'t':'pass'"));
    fake_driver_say(fake, "{'t':'welcome','name':'Eve'}");
    ck_assert(fake_driver_sent(fake, "'held':'" NEWER_PASS "'"));
    ck_assert_str_eq(fake->pass_name, "Eve");
    end(&client);
}

TEST_MAIN(a_typed_pass_logs_in_once_and_is_not_kept, a_new_pass_is_kept_and_follows_a_rename,
          a_first_attempt_that_fails_is_the_last, the_backoff_doubles_up_to_four_seconds,
          one_silent_beat_pings_and_four_hang_up,
          neither_a_slow_line_nor_a_sleeping_client_is_silence,
          resuming_sends_only_what_the_server_missed, a_renamed_player_returns_under_the_new_name,
          nonsense_is_ignored_and_only_a_final_bye_ends_it,
          a_long_look_at_the_name_prompt_goes_unnoticed,
          a_missing_key_is_reported_outside_the_owners_call,
          finishing_waits_for_the_answers_but_not_for_ever)
