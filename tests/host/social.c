/* The lobby, chat, announcements, watching, the daily tower and replays. */
#include <inttypes.h>

#include "common/base/str.h"
#include "common/proto/replay_chunk.h"
#include "common/text/native/inflate.h"
#include "tests/host/arena.h"

#define WATCH_ADA "{'t':'watch','player':'Ada'}"
#define NEW_DAILY "{'t':'new','daily':true}"

START_TEST(the_lobby_follows_who_plays_and_hears_of_endings)
{
    struct lab *lab = arena_open();
    struct peer *bob = peer_login(lab, "Bob");
    peer_send(bob, "{'t':'lobby'}");
    const struct lobby *lobby = &peer_expect(bob, REPLY_LOBBY)->lobby;
    ck_assert_str_eq(lobby->campaigns.at[0].id, "tower");
    ck_assert(lobby->kits.count > 0 && lobby->modes.count == 2);

    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    while (lobby->runs.count == 0)
        peer_expect(bob, REPLY_LOBBY);
    ck_assert_str_eq(lobby->runs.at[0].players, "Ada");
    arena_give_up(ada);
    peer_expect_notice(bob, "Ada ended on floor 0");
    peer_enter(ada, NEW_ARENA);
    while (!str_equal(ada->view.you.state, "won"))
        ck_assert(!*peer_act(ada, "'do':'stairs','to':'next'")->refused);
    peer_expect_notice(bob, "Ada has won");
    ASSERT_HOLDS(bob->reply.notice, "a record on the custom board");
    peer_close(ada);
    peer_close(bob);
    lab_close(lab);
}

START_TEST(chat_stays_in_its_room_and_is_cleaned)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    struct peer *bob = arena_enter(lab, "Bob", WATCH_ADA);
    struct peer *cy = peer_login(lab, "Cy");
    peer_send(cy, "{'t':'say','text':'anyone?'}");
    ck_assert_str_eq(peer_expect(cy, REPLY_CHAT)->chat.to, "lobby");
    peer_send(ada, "{'t':'say','text':'h\\u001bi\\u202e'}");
    peer_expect(ada, REPLY_CHAT);
    ASSERT_HOLDS(ada->line.bytes, "\"hi\"");
    ck_assert_str_eq(peer_expect(bob, REPLY_CHAT)->chat.from, "Ada");
    peer_send(cy, "{'t':'ping'}");
    ck_assert_int_eq(peer_next(cy)->type, REPLY_PONG);
    peer_close(ada);
    peer_close(bob);
    peer_close(cy);
    lab_close(lab);
}

START_TEST(a_spectator_sees_the_players_view_and_does_nothing)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    peer_act(ada, EAST);
    struct peer *bob = arena_enter(lab, "Bob", WATCH_ADA);
    ck_assert_str_eq(bob->reply.view.watching, "Ada");
    peer_act(ada, EAST);
    peer_catch_up(bob);
    ck_assert(bob->view.you.x == 3 && bob->ack == 0);
    ck_assert_str_eq(peer_refusal(bob, "{'t':'act','seq':3," EAST "}"), "not_playing");
    ck_assert_str_eq(peer_refusal(bob, "{'t':'remove','player':'Ada'}"), "not_playing");

    peer_enter(ada, "{'t':'new','private':true}");
    peer_expect_notice(bob, "has left");
    peer_expect(bob, REPLY_LOBBY);
    ck_assert_int_ne(bob->view.run, ada->view.run);
    peer_close(ada);
    peer_close(bob);
    lab_close(lab);
}

START_TEST(the_daily_tower_is_one_attempt_and_a_secret_until_it_is_spent)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", NEW_DAILY);
    struct peer *bob = peer_login(lab, "Bob");
    ck_assert_str_eq(peer_refusal(bob, WATCH_ADA), "hidden");
    peer_enter(bob, NEW_DAILY);
    ck_assert_str_eq(peer_refusal(bob, WATCH_ADA), "hidden");
    ck_assert_str_eq(peer_refusal(bob, JOIN_ADA), "daily_done");
    char replay[LINE_BYTES];
    STR_FORMAT(replay, "{'t':'replay','score':%" PRId64 "}", arena_give_up(bob).id);
    ck_assert_str_eq(peer_refusal(bob, replay), "hidden");
    ck_assert_str_eq(peer_refusal(bob, NEW_DAILY), "daily_done");
    peer_enter(bob, WATCH_ADA);

    struct peer *cy = arena_enter(lab, "Cy", JOIN_ADA);
    struct score score = arena_give_up(cy);
    ck_assert_str_eq(score.board, "daily");
    ck_assert_str_eq(peer_refusal(cy, NEW_DAILY), "daily_done");
    peer_close(ada);
    peer_close(bob);
    peer_close(cy);
    lab_close(lab);
}

/* Plays a chunk on from `view`, in which no turn may be missing. Returns how many there are. */
static size_t play_chunk(struct peer *peer, int64_t score, size_t number, struct view *view)
{
    peer_send(peer, "{'t':'replay','score':%" PRId64 ",'chunk':%zu}", score, number);
    const struct reply_replay *replay = &peer_expect(peer, REPLY_REPLAY)->replay;
    frame_list frames = {0};
    struct buf lines = {0};
    ck_assert(inflate_bytes(&replay->data, REPLAY_CHUNK_BYTES_MAX, &lines));
    ck_assert(replay_chunk_read(&lines, &frames, NULL));
    buf_free(&lines);
    ck_assert(frames.at[0].full);
    VEC_EACH (const struct view_diff, frame, &frames) {
        int turn = view->you.turn;
        ck_assert(view_patch(view, frame));
        ck_assert(view->you.turn == turn || view->you.turn == turn + 1);
    }
    replay_frames_free(&frames);
    return replay->floors.count;
}

START_TEST(a_replay_has_no_hole_after_a_crash_or_a_restart)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    const int stops[] = {SIGKILL, SIGTERM, SIGKILL};
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        for (int step = 0; step < (i == 0 ? 650 : 10); step++)
            peer_act(ada, step % 2 ? WEST : EAST);
        kill(lab->server, stops[i]);
        peer_close(ada);
        lab_stop(lab, 0);
        lab_restart(lab);
        ada = peer_login(lab, "Ada");
    }
    struct score score = arena_give_up(ada);
    ck_assert(score.has_replay && score.has_story);

    struct view view = {0};
    size_t count = play_chunk(ada, score.id, 0, &view);
    for (size_t number = 1; number < count; number++)
        play_chunk(ada, score.id, number, &view);
    ck_assert_uint_ge(count, 3);
    ck_assert_int_gt(view.you.turn, 650);
    ck_assert_int_eq(view.you.turn, ada->view.you.turn);
    ck_assert_str_eq(view.you.state, "dead");
    view_free(&view);
    peer_close(ada);
    lab_close(lab);
}

/* Logs in with that flag of `hello` set. */
static struct peer *ada_asking_for(struct lab *lab, const char *flag)
{
    struct peer *ada = peer_connect(lab);
    peer_send(ada, "{'t':'hello','v':1,'name':'Ada','key':'%064d','invite':'%s','%s':true}", 7,
              strrchr(lab->invite, '/') + 1, flag);
    peer_expect(ada, REPLY_WELCOME);
    return ada;
}

START_TEST(only_a_client_that_asks_is_spared_the_unchanged_items_of_its_pack)
{
    struct lab *lab = arena_open();
    struct peer *ada = ada_asking_for(lab, "shortPacks");
    peer_enter(ada, "{'t':'new','campaign':'tower'}");
    struct peer *bob = arena_enter(lab, "Bob", "{'t':'watch','player':'Ada'}");
    struct pack_item first = ada->view.pack.at[0];
    struct pack_item second = ada->view.pack.at[1];
    char unequip[LINE_BYTES];
    STR_FORMAT(unequip, "'do':'unequip','item':%d", first.id);
    peer_act(ada, unequip);
    ck_assert_ptr_null(strstr(ada->line.bytes, second.name));
    ck_assert(first.equipped && !ada->view.pack.at[0].equipped);
    ck_assert_str_eq(ada->view.pack.at[1].name, second.name);
    peer_expect(bob, REPLY_VIEW);
    ASSERT_HOLDS(bob->line.bytes, second.name);
    peer_close(ada);
    peer_close(bob);
    lab_close(lab);
}

static bool has_flips(const char *line)
{
    const char *cells = strstr(line, "\"cells\":");
    return cells && strcspn(cells, "-") < strcspn(cells, ",}");
}

START_TEST(only_a_client_that_asks_is_sent_short_maps)
{
    struct lab *lab = arena_open();
    struct peer *ada = ada_asking_for(lab, "shortMaps");
    peer_enter(ada, "{'t':'new','campaign':'tower','seed':'1'}");
    struct peer *bob = arena_enter(lab, "Bob", "{'t':'watch','player':'Ada'}");
    int flipped = 0;
    int alike = 0;
    for (int step = 0; step < 20; step++) {
        peer_act(ada, "'do':'explore'");
        peer_expect(bob, REPLY_VIEW);
        ck_assert(!strstr(bob->line.bytes, "\"like\"") && !has_flips(bob->line.bytes));
        flipped += has_flips(ada->line.bytes);
        alike += strstr(ada->line.bytes, "\"like\"") != NULL;
        ck_assert_uint_eq(ada->view.things.count, bob->view.things.count);
        for (size_t i = 0; i < ada->view.things.count; i++)
            ck_assert(
                !fields_changed(&thing_fields, &ada->view.things.at[i], &bob->view.things.at[i]));
        ck_assert_mem_eq(ada->view.cells, bob->view.cells, size_area(ada->view.size));
    }
    ck_assert_int_gt(flipped, 0);
    ck_assert_int_gt(alike, 0);
    peer_close(ada);
    peer_close(bob);
    lab_close(lab);
}

TEST_MAIN(only_a_client_that_asks_is_sent_short_maps,
          only_a_client_that_asks_is_spared_the_unchanged_items_of_its_pack,
          the_lobby_follows_who_plays_and_hears_of_endings, chat_stays_in_its_room_and_is_cleaned,
          a_spectator_sees_the_players_view_and_does_nothing,
          the_daily_tower_is_one_attempt_and_a_secret_until_it_is_spent,
          a_replay_has_no_hole_after_a_crash_or_a_restart)
