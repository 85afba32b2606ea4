/* What a player can add to the server, by doing one thing over and over, has a bound. */
#include "common/base/str.h"
#include "common/proto/replay_chunk.h"
#include "common/text/native/inflate.h"
#include "tests/host/arena.h"

START_TEST(known_stairs_begin_no_chunk_and_are_replayed_after_a_crash)
{
    struct lab *lab = lab_open();
    lab_write(lab, "two/0.txt", "####\n#@>#\n####\n");
    lab_write(lab, "two/1.txt", "#####\n#<@>#\n#####\n");
    lab_write(lab, "two/campaign.json", "{'levels':[{'map':'0.txt'},{'map':'1.txt'}]}");
    LAB_START(lab, "--campaign", "two");
    struct peer *ada = arena_enter(lab, "Ada", "{'t':'new','campaign':'two'}");
    enum { FLIGHTS = 40 };
    for (int flight = 0; flight < FLIGHTS; flight++) {
        while (ada->view.floor == flight % 2) {
            const struct view_diff *answer = peer_act(
                ada, flight % 2 ? "'do':'stairs','to':'back'" : "'do':'stairs','to':'next'");
            ck_assert_str_eq(answer->refused, "");
        }
    }
    int64_t ack = ada->ack;
    arena_crash(lab);
    peer_close(ada);
    ada = peer_login(lab, "Ada");
    ck_assert_int_eq(ada->ack, ack);
    arena_give_up(ada);

    peer_send(ada, "{'t':'replay','score':1,'chunk':1}");
    const struct reply_replay *replay = &peer_expect(ada, REPLY_REPLAY)->replay;
    ck_assert(replay->floors.count == 2 && replay->floors.at[1] == 1);
    frame_list frames = {0};
    struct buf lines = {0};
    ck_assert(inflate_bytes(&replay->data, REPLAY_CHUNK_BYTES_MAX, &lines));
    ck_assert(replay_chunk_read(&lines, &frames, NULL));
    buf_free(&lines);
    int arrivals = 0;
    VEC_EACH (const struct view_diff, frame, &frames)
        arrivals += frame->full;
    ck_assert_int_eq(arrivals, FLIGHTS);
    replay_frames_free(&frames);
    peer_close(ada);
    lab_close(lab);
}

/* One character a minute, so that none comes back during a test. */
static struct lab *open_with_limit(void)
{
    struct lab *lab = arena_prepare();
    LAB_START(lab, "--campaign", "arena", "--rate-limits", "on", "--requests-per-second", "0",
              "--new-characters-per-minute", "1");
    return lab;
}

START_TEST(a_player_makes_ten_characters_at_once_by_new_or_join)
{
    struct lab *lab = open_with_limit();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    struct peer *eve = arena_enter(lab, "Eve", NEW_ARENA);
    for (int made = 1; made < 9; made++) {
        ck_assert_str_eq(peer_refusal(eve, "{'t':'join','player':'Ada','kit':'x'}"), "unknown_kit");
        peer_enter(eve, NEW_ARENA);
        arena_give_up(eve);
    }
    peer_enter(eve, JOIN_ADA);
    arena_give_up(eve);
    ck_assert_str_eq(peer_refusal(eve, NEW_ARENA), "too_fast");
    peer_close(eve);

    eve = peer_login(lab, "Eve");
    peer_enter(ada, NEW_ARENA);
    ck_assert_str_eq(peer_refusal(eve, "{'t':'new','again':true}"), "too_fast");
    ck_assert_str_eq(peer_refusal(eve, JOIN_ADA), "too_fast");
    peer_enter(eve, "{'t':'join','run':2}"); /* Going back to a character makes none. */
    peer_close(ada);
    peer_close(eve);
    lab_close(lab);
}

START_TEST(a_private_run_admits_64_guests)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", "{'t':'new','campaign':'arena','private':true}");
    for (int guest = 1; guest <= 65; guest++) {
        char name[NAME_BYTES];
        STR_FORMAT(name, "Guest%d", guest);
        peer_close(peer_login(lab, name));
        if (guest <= 64) {
            peer_send(ada, "{'t':'admit','player':'%s'}", name);
            peer_expect_notice(ada, "may now join");
        }
    }
    ck_assert_str_eq(peer_refusal(ada, "{'t':'admit','player':'Guest65'}"), "too_many");
    peer_send(ada, "{'t':'admit','player':'Guest1'}");
    peer_expect_notice(ada, "may now join");
    peer_close(arena_enter(lab, "Guest64", JOIN_ADA));
    peer_close(ada);
    lab_close(lab);
}

START_TEST(strangers_who_ask_at_once_are_all_answered_in_order)
{
    enum { STRANGERS = 20, QUESTIONS = 10 };
    struct lab *lab = arena_open();
    struct peer *strangers[STRANGERS];
    for (int i = 0; i < STRANGERS; i++)
        strangers[i] = peer_connect(lab);
    for (int i = 0; i < STRANGERS * QUESTIONS; i++)
        peer_send(strangers[i % STRANGERS], "{'t':'scores'}\n{'t':'replay','score':7}");
    for (int i = 0; i < STRANGERS; i++) {
        /* Half of them hang up on their answers. */
        for (int question = 0; i % 2 && question < QUESTIONS; question++) {
            ck_assert_int_eq(peer_next(strangers[i])->type, REPLY_SCORES);
            ck_assert_str_eq(peer_expect(strangers[i], REPLY_ERROR)->error.code, "not_found");
        }
        peer_close(strangers[i]);
    }
    lab_close(lab);
}

TEST_MAIN(known_stairs_begin_no_chunk_and_are_replayed_after_a_crash,
          a_player_makes_ten_characters_at_once_by_new_or_join, a_private_run_admits_64_guests,
          strangers_who_ask_at_once_are_all_answered_in_order)
