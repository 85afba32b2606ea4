/* Stored runs come back: after being set aside, after an upgrade, and when their world cannot be
 * written. The tests stand in for other releases by editing what this one stored. */
#include <zlib.h>

#include "common/base/str.h"
#include "server/save/parts.h"
#include "server/save/save.h"
#include "tests/host/arena.h"

#define LAST_ENTRY "position = (SELECT max(position) FROM journal)"
#define COUNT_SET_ASIDE "SELECT count(set_aside) FROM runs"

/* The numbers that a snapshot and a journal entry begin with, in order. */
enum { FORMAT, ENTRY_CHECKSUM, ENTRY_RULES, SNAPSHOT_TICK = 6, SNAPSHOT_RULES };

static struct buf read_blob(struct lab *lab, const char *hex_query)
{
    struct buf bytes = {0};
    for (const char *hex = lab_query(lab, hex_query); *hex; hex += 2)
        buf_add_char(&bytes, (char)strtol((char[]){hex[0], hex[1], 0}, NULL, 16));
    return bytes;
}

/* Takes the bytes. */
static void write_blob(struct lab *lab, const char *column, struct buf *bytes, const char *where)
{
    struct buf sql = {0};
    buf_format(&sql, "UPDATE %s = x'", column);
    for (size_t i = 0; i < bytes->size; i++)
        buf_format(&sql, "%02x", (unsigned char)bytes->bytes[i]);
    buf_format(&sql, "' WHERE %s", where);
    lab_query(lab, sql.bytes);
    buf_free(&sql);
    buf_free(bytes);
}

static struct buf with_number(const void *bytes, size_t size, int index, int64_t value)
{
    struct buf edited = {0};
    struct codec reader = {.in = bytes, .left = size};
    struct codec writer = {.out = &edited};
    for (int i = 0; i <= index; i++) {
        uint64_t number = 0;
        codec_u64(&reader, &number);
        if (i < index)
            codec_u64(&writer, &number);
    }
    codec_i64(&writer, &value, INT64_MIN, INT64_MAX);
    buf_add(&edited, reader.in, reader.left);
    return edited;
}

static void edit_last_entry(struct lab *lab, int index, int64_t value)
{
    struct buf entry = read_blob(lab, "SELECT hex(entry) FROM journal WHERE " LAST_ENTRY);
    struct buf edited = with_number(entry.bytes, entry.size, index, value);
    write_blob(lab, "journal SET entry", &edited, LAST_ENTRY);
    buf_free(&entry);
}

static void edit_snapshot(struct lab *lab, int index, int64_t value)
{
    struct buf stored = read_blob(lab, "SELECT hex(deflated) FROM snapshots WHERE run = 1");
    Bytef plain[4096];
    uLongf size = sizeof plain;
    ck_assert_int_eq(uncompress(plain, &size, (Bytef *)stored.bytes, stored.size), Z_OK);
    struct buf edited = with_number(plain, size, index, value);
    size = compressBound(edited.size);
    buf_free(&stored);
    Bytef *room = (Bytef *)buf_reserve(&stored, size);
    ck_assert_int_eq(compress(room, &size, (Bytef *)edited.bytes, edited.size), Z_OK);
    buf_resize(&stored, size);
    write_blob(lab, "snapshots SET deflated", &stored, "run = 1");
    buf_free(&edited);
}

/* Ada and Bob have each taken a step in run 1, and the server has been killed. */
static struct lab *crashed_party(void)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    struct peer *bob = arena_enter(lab, "Bob", JOIN_ADA);
    peer_act(bob, WAIT);
    peer_act(ada, WAIT);
    lab_stop(lab, SIGKILL);
    peer_close(ada);
    peer_close(bob);
    return lab;
}

static bool hears_on_login(struct lab *lab, const char *name, const char *part)
{
    struct peer *peer = peer_login(lab, name);
    peer_send(peer, "{'t':'ping'}");
    bool heard = false;
    for (const struct reply *reply; (reply = peer_next(peer))->type != REPLY_PONG;)
        heard |= reply->type == REPLY_NOTICE && strstr(reply->notice, part);
    peer_close(peer);
    return heard;
}

START_TEST(a_run_from_a_newer_release_is_back_once_it_can_be_read)
{
    static const struct {
        void (*edit)(struct lab *lab, int index, int64_t value);
        int index;
        int ours;
    } cases[] = {
        {edit_snapshot, FORMAT, SNAPSHOT_VERSION},
        {edit_snapshot, SNAPSHOT_RULES, SIM_RULES_VERSION},
        {edit_last_entry, FORMAT, 2},
        {edit_last_entry, ENTRY_RULES, SIM_RULES_VERSION},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct lab *lab = crashed_party();
        cases[i].edit(lab, cases[i].index, 1000);
        lab_restart(lab);
        ck_assert(hears_on_login(lab, "Ada", "set aside"));
        peer_close(arena_enter(lab, "Bob", NEW_ARENA));
        lab_stop(lab, SIGTERM);
        lab_restart(lab);
        ck_assert_int_eq(lab_stop(lab, SIGTERM), 0);
        ASSERT_HOLDS(lab_query(lab, "SELECT set_aside FROM runs WHERE id = 1"), "a newer release");

        cases[i].edit(lab, cases[i].index, cases[i].ours);
        lab_restart(lab);
        struct peer *ada = peer_login(lab, "Ada");
        ck_assert(ada->view.run == 1 && ada->ack == 1);
        /* Bob has begun another, and finds the first in the lobby. */
        struct peer *bob = peer_login(lab, "Bob");
        ck_assert_int_eq(bob->view.run, 2);
        peer_send(bob, "{'t':'lobby'}");
        const struct lobby *lobby = &peer_expect(bob, REPLY_LOBBY)->lobby;
        ck_assert(lobby->runs.count == 2 && lobby->runs.at[1].yours);
        peer_enter(bob, "{'t':'join','run':1}");
        ck_assert_int_eq(bob->ack, 1);
        peer_close(ada);
        peer_close(bob);
        lab_close(lab);
    }
}

START_TEST(a_run_that_stays_damaged_holds_back_no_other)
{
    struct lab *lab = arena_open();
    peer_close(arena_enter(lab, "Ada", NEW_ARENA));
    peer_close(arena_enter(lab, "Bob", NEW_ARENA));
    lab_stop(lab, SIGTERM);
    lab_query(lab, "UPDATE snapshots SET deflated = x'00' WHERE run = 1");
    lab_query(lab, "UPDATE runs SET set_aside = 'its snapshot is from a newer release'");
    lab_query(lab, "UPDATE accounts SET last_run = 0");
    lab_restart(lab);
    ck_assert(!hears_on_login(lab, "Ada", "set aside"));
    struct peer *bob = peer_login(lab, "Bob");
    ck_assert_int_eq(bob->view.run, 2);
    peer_close(bob);
    lab_stop(lab, SIGTERM);
    ck_assert_str_eq(lab_query(lab, "SELECT set_aside FROM runs WHERE id = 1"),
                     "its snapshot is damaged");
    ck_assert_str_eq(lab_query(lab, COUNT_SET_ASIDE), "1");
    lab_close(lab);
}

START_TEST(each_member_hears_of_a_rewind_once)
{
    struct lab *lab = crashed_party();
    edit_last_entry(lab, ENTRY_CHECKSUM, 12345);
    lab_restart(lab);
    ck_assert(hears_on_login(lab, "Ada", "upgraded"));
    struct peer *cy = arena_enter(lab, "Cy", JOIN_ADA); /* Keeps the run in memory. */
    ck_assert(!hears_on_login(lab, "Ada", "upgraded"));
    peer_close(cy);
    ck_assert(!hears_on_login(lab, "Cy", "upgraded"));
    arena_crash(lab);
    ck_assert(!hears_on_login(lab, "Ada", "upgraded"));
    ck_assert(hears_on_login(lab, "Bob", "upgraded"));
    ck_assert(!hears_on_login(lab, "Bob", "upgraded"));
    lab_close(lab);
}

START_TEST(a_score_names_the_oldest_rules_of_its_run)
{
    struct lab *lab = crashed_party();
    edit_last_entry(lab, ENTRY_RULES, 1);
    lab_restart(lab);
    peer_close(peer_login(lab, "Ada"));
    lab_stop(lab, SIGTERM); /* From here on, only the snapshot knows. */
    lab_restart(lab);
    struct peer *ada = peer_login(lab, "Ada");
    peer_act(ada, WAIT);
    ck_assert_int_eq(arena_give_up(ada).rules_version, 1);
    peer_enter(ada, NEW_ARENA);
    ck_assert_int_eq(arena_give_up(ada).rules_version, SIM_RULES_VERSION);
    peer_close(ada);
    lab_close(lab);
}

START_TEST(a_world_that_cannot_be_written_goes_on_from_its_journal)
{
    struct lab *lab = arena_open();
    peer_close(arena_enter(lab, "Ada", NEW_ARENA));
    lab_stop(lab, SIGTERM);
    edit_snapshot(lab, SNAPSHOT_TICK, TICK_MAX); /* The next input takes it out of range. */
    lab_restart(lab);
    struct peer *ada = peer_login(lab, "Ada");
    struct peer *bob = arena_enter(lab, "Bob", JOIN_ADA);
    arena_give_up(bob);
    for (int step = 0; step < 450; step++)
        peer_act(ada, WAIT);
    peer_close(ada);
    peer_close(bob);
    ck_assert_int_eq(lab_stop(lab, SIGTERM), 0);
    const char *complaint = strstr(lab_log(lab), "run 1 cannot be written");
    ck_assert(complaint && !strstr(complaint + 1, "run 1 cannot be written"));

    lab_restart(lab);
    ada = peer_login(lab, "Ada");
    ck_assert_int_eq(ada->ack, 450);
    bob = peer_login(lab, "Bob");
    ck_assert_str_eq(bob->view.you.state, "dead");
    ck_assert_int_eq(arena_give_up(ada).id, 2);
    peer_close(ada);
    peer_close(bob);
    lab_close(lab);
}

START_TEST(a_value_out_of_range_fails_the_writing_and_is_left_alone)
{
    struct buf bytes = {0};
    struct codec codec = {.out = &bytes};
    int value = 9;
    codec_int(&codec, &value, 0, 9);
    ck_assert(codec_length(&codec, 5, 5) == 5 && !codec.failed);
    codec_int(&codec, &value, 0, 8);
    ck_assert(codec.failed && value == 9);
    ck_assert(save_entry(&(struct input){.kind = INPUT_LEAVE, .account = 1}, 0, &bytes));
    ck_assert(!save_entry(&(struct input){.kind = INPUT_LEAVE, .account = -1}, 0, &bytes));
    buf_free(&bytes);
}

/* While the server is stopped both requests pile up, so it reads the `hello` and then the other in
 * one turn of its loop. */
static struct peer *log_in_racing(struct lab *lab, struct peer *first, const char *request)
{
    struct peer *second = peer_connect(lab);
    peer_catch_up(first);
    peer_catch_up(second);
    kill(lab->server, SIGSTOP);
    peer_send_hello(second, "Ada", "Ada", NULL);
    peer_send(first, "%s", request);
    kill(lab->server, SIGCONT);
    peer_expect(second, REPLY_WELCOME);
    peer_close(first);
    return second;
}

START_TEST(a_login_that_races_a_leave_hears_of_no_damage)
{
    struct lab *lab = arena_open();
    struct peer *ada = peer_login(lab, "Ada");
    for (int round = 0; round < 5; round++) {
        peer_enter(ada, NEW_ARENA);
        arena_give_up(ada);
        ada = log_in_racing(lab, ada, "{'t':'leave'}");
        peer_send(ada, "{'t':'ping'}");
        while (peer_next(ada)->type != REPLY_PONG)
            ck_assert_ptr_null(strstr(ada->line.bytes, "damaged"));
    }
    peer_close(ada);
    lab_close(lab);
}

TEST_MAIN(a_run_from_a_newer_release_is_back_once_it_can_be_read,
          a_run_that_stays_damaged_holds_back_no_other, each_member_hears_of_a_rewind_once,
          a_score_names_the_oldest_rules_of_its_run,
          a_world_that_cannot_be_written_goes_on_from_its_journal,
          a_value_out_of_range_fails_the_writing_and_is_left_alone,
          a_login_that_races_a_leave_hears_of_no_damage)
