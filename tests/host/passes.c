/* Passes, on the real server. */
#include "common/base/str.h"
#include "common/text/pass.h"
#include "server/store/key_kind.h"
#include "tests/host/arena.h"

#define WRONG_PASS "00000-00000-00000-00000-000000"

/* With no invite, from the device of that number. */
static const struct reply *hello(struct peer *peer, int device, const char *pass, const char *more)
{
    peer_send(peer, "{'t':'hello','v':1,'name':'Ada','key':'%064d','pass':'%s'%s}", device, pass,
              more);
    return peer_next(peer);
}

/* Logs Ada in, and has her make a pass. */
static struct peer *make_ada(struct lab *lab, char pass[static PASS_BYTES])
{
    struct peer *ada = peer_login(lab, "Ada");
    peer_send(ada, "{'t':'pass'}");
    const struct reply_pass *made = &peer_expect(ada, REPLY_PASS)->pass;
    ck_assert(made->is_new && pass_parse(made->pass, pass, NULL));
    return ada;
}

START_TEST(a_pass_needs_no_invite_and_is_neither_stored_nor_logged)
{
    struct lab *lab = arena_open();
    char pass[PASS_BYTES], shown[PASS_SHOWN_BYTES];
    peer_close(make_ada(lab, pass));
    arena_crash(lab);

    struct peer *phone = peer_connect(lab);
    ck_assert_str_eq(peer_refusal(phone, "{'t':'pass'}"), "bad_message");
    const struct reply_error *taken = &hello(phone, 1, "", "")->error;
    ck_assert(taken->asks_pass && str_equal(taken->code, "name_taken"));
    ASSERT_HOLDS(taken->text, "give its pass, or ask the host for a link");
    ck_assert_str_eq(hello(phone, 1, "7k3mq", "")->error.code, "bad_pass");
    ck_assert_int_eq(hello(phone, 1, pass_format(pass, shown), "")->type, REPLY_WELCOME);

    peer_send(phone, "{'t':'pass','held':'" WRONG_PASS "'}");
    ck_assert_str_eq(peer_expect(phone, REPLY_PASS)->pass.pass, "");
    peer_send(phone, "{'t':'pass','held':'%s'}", shown);
    ck_assert_str_eq(peer_expect(phone, REPLY_PASS)->pass.pass, pass);
    ck_assert(!phone->reply.pass.is_new);
    peer_close(phone);

    ck_assert_ptr_null(strstr(lab_log(lab), pass));
    lab_stop(lab, SIGTERM);
    ck_assert_str_eq(lab_query(lab, "SELECT length(hash) FROM keys WHERE kind = 4"), "32");
    lab_close(lab);
}

START_TEST(a_released_client_is_told_of_cures_that_it_has)
{
    struct lab *lab = arena_open();
    peer_close(peer_login(lab, "Ada"));
    struct peer *old = peer_connect(lab);
    peer_send_hello(old, "Ada", "laptop", lab->invite);
    const struct reply_error *taken = &peer_expect(old, REPLY_ERROR)->error;
    ck_assert(!taken->asks_pass && str_equal(taken->code, "name_taken"));
    ASSERT_HOLDS(taken->text, "`mischief link`");
    /* It shows no more than this, and a name may have 20 letters. */
    ck_assert_uint_lt(strlen(taken->text) - strlen("Ada") + NAME_CHARACTERS_MAX, LINE_BYTES);
    peer_close(old);
    lab_close(lab);
}

START_TEST(wrong_passes_use_up_the_tries_of_a_connection)
{
    struct lab *lab = arena_open();
    char pass[PASS_BYTES];
    peer_close(make_ada(lab, pass));
    struct peer *guesser = peer_connect(lab);
    for (int i = 0; i < 8; i++)
        ck_assert_str_eq(hello(guesser, 1, WRONG_PASS, "")->error.code, "wrong_pass");
    ck_assert_ptr_null(hello(guesser, 1, pass, ""));
    ASSERT_HOLDS(lab_log(lab), "a wrong pass for Ada came from 127.0.0.1");
    peer_close(guesser);
    lab_close(lab);
}

START_TEST(a_login_aside_leaves_the_game_alone_and_does_not_outlast_a_revocation)
{
    struct lab *lab = arena_open();
    char pass[PASS_BYTES];
    struct peer *ada = make_ada(lab, pass);
    struct peer *aside = peer_connect(lab);
    ck_assert_int_eq(hello(aside, 1, pass, ",'aside':true")->type, REPLY_WELCOME);
    ck_assert_str_eq(peer_refusal(aside, NEW_ARENA), "bad_message");
    peer_send(aside, "{'t':'pass','replace':true}");
    ck_assert_str_ne(peer_expect(aside, REPLY_PASS)->pass.pass, pass);
    STR_COPY(pass, aside->reply.pass.pass);
    peer_enter(ada, NEW_ARENA);

    ck_assert_int_eq(LAB_ADMIN(lab, "revoke", "Ada"), 0);
    peer_send(aside, "{'t':'pass','replace':true}");
    const struct reply *answer = peer_next(aside);
    /* On a slow machine its ten seconds may be up. */
    ck_assert(answer->type == REPLY_ERROR || answer->type == REPLY_BYE);
    struct peer *late = peer_connect(lab);
    ck_assert_str_eq(hello(late, 2, pass, "")->error.code, "wrong_pass");
    peer_close(late);
    peer_close(aside);
    peer_close(ada);
    lab_close(lab);
}

START_TEST(both_devices_hear_that_one_made_room_for_the_other)
{
    struct lab *lab = arena_open();
    char pass[PASS_BYTES];
    peer_close(make_ada(lab, pass));
    for (int device = 1; device <= STORE_DEVICES_MAX; device++) {
        struct peer *peer = peer_connect(lab);
        ck_assert_int_eq(hello(peer, device, pass, "")->type, REPLY_WELCOME);
        if (device == STORE_DEVICES_MAX)
            peer_expect_notice(peer, "signed out: a terminal, last used 0 days ago");
        peer_close(peer);
    }
    struct peer *first = peer_connect(lab);
    peer_send_hello(first, "Ada", "Ada", NULL);
    ASSERT_HOLDS(peer_expect(first, REPLY_ERROR)->error.text, "to make room for another");
    peer_close(first);
    lab_close(lab);
}

TEST_MAIN(a_pass_needs_no_invite_and_is_neither_stored_nor_logged,
          a_released_client_is_told_of_cures_that_it_has,
          wrong_passes_use_up_the_tries_of_a_connection,
          a_login_aside_leaves_the_game_alone_and_does_not_outlast_a_revocation,
          both_devices_hear_that_one_made_room_for_the_other)
