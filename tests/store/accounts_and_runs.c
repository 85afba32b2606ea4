#include "common/base/str.h"
#include "common/os/file.h"
#include "server/store/settings.h"
#include "tests/store/archive.h"
#include "tests/support/suite.h"

static enum store_verdict log_in(struct archive *archive, const char *name, const char *key,
                                 const char *link)
{
    return archive_login(archive,
                         (struct store_login){.name = name, .key = key, .link_secret = link})
        .verdict;
}

static struct store_account_answer greet(struct archive *archive, const char *name)
{
    return archive_login(archive, (struct store_login){.name = name, .key = name});
}

static void keep_verdict(void *context, const struct store_account_answer *answer)
{
    *(enum store_verdict *)context = answer->verdict;
}

static enum store_verdict change(struct archive *archive, enum store_change kind, const char *name,
                                 const char *argument)
{
    enum store_verdict verdict = STORE_BANNED;
    store_change_account(archive->store, kind, name, argument, keep_verdict, &verdict);
    archive_flush(archive);
    return verdict;
}

START_TEST(a_name_is_bound_to_its_first_key_however_it_is_spelt)
{
    struct archive *archive = archive_create();
    ck_assert_int_eq(log_in(archive, "Straße", "the-secret-key", NULL), STORE_NO_SUCH_NAME);
    struct store_login login = {.name = "Straße", .key = "the-secret-key", .may_create = true};
    ck_assert_int_eq(archive_login(archive, login).verdict, STORE_CREATED);
    change(archive, STORE_LINK, "Straße", "the-secret-link");
    archive_reopen(archive);
    login.name = "ＳTRASSE";
    struct store_account_answer answer = archive_login(archive, login);
    ck_assert_int_eq(answer.verdict, STORE_OK);
    ck_assert_str_eq(answer.account.name, "Straße");
    login.key = "another";
    ck_assert_int_eq(archive_login(archive, login).verdict, STORE_NAME_TAKEN);

    archive_close(archive);
    struct buf file = {0};
    ck_assert(file_read(archive->database, 1 << 20, &file, NULL));
    for (size_t at = 0; at < file.size; at++)
        if (strncmp(file.bytes + at, "the-secret", 10) == 0)
            ck_abort_msg("a secret is stored in the clear");
    buf_free(&file);
    archive_destroy(archive);
}

START_TEST(a_link_works_once_for_its_name_until_it_expires)
{
    struct archive *archive = archive_create();
    archive_account(archive, "Ada");
    archive_account(archive, "Bob");
    ck_assert_int_eq(change(archive, STORE_LINK, "Cy", "link"), STORE_NO_SUCH_NAME);
    ck_assert_int_eq(change(archive, STORE_LINK, "Ada", "link"), STORE_OK);
    ck_assert_int_eq(log_in(archive, "Bob", "phone", "link"), STORE_NAME_TAKEN);
    ck_assert_int_eq(log_in(archive, "Ada", "phone", "guess"), STORE_NAME_TAKEN);
    ck_assert_int_eq(log_in(archive, "Ada", "phone", "link"), STORE_LINKED);
    ck_assert_int_eq(log_in(archive, "Ada", "thief", "link"), STORE_LINK_SPENT);
    ck_assert_int_eq(log_in(archive, "Ada", "phone", NULL), STORE_OK);
    ck_assert_int_eq(greet(archive, "Ada").verdict, STORE_OK);

    change(archive, STORE_LINK, "Ada", "late");
    archive_sql(archive, "UPDATE accounts SET link_expires = link_expires - 600");
    ck_assert_int_eq(log_in(archive, "Ada", "tablet", "late"), STORE_LINK_SPENT);
    archive_destroy(archive);
}

/* Returns a score whose story names Bob as the party. */
static int64_t play_with_bob(struct archive *archive)
{
    archive_play(archive, (struct store_run){0}, (struct score){.player = "Ada"});
    return archive_sql(archive, "UPDATE stories SET party = 'Bob' || char(10) || 'Cy' || char(10);"
                                "SELECT max(score) FROM stories");
}

static void check_party(struct archive *archive, int64_t score, const char *party)
{
    struct store_story_page page = {0};
    store_read_story(archive->reader, score, &page);
    ck_assert_str_eq(buf_text(&page.story.party), party);
    store_story_free(&page.story);
}

START_TEST(stories_and_pages_follow_a_renamed_player)
{
    struct archive *archive = archive_create();
    archive_account(archive, "Bob");
    int64_t before = play_with_bob(archive);
    change(archive, STORE_RENAME, "Bob", "Robert");
    check_party(archive, before, "Robert\nCy\n");
    check_party(archive, play_with_bob(archive), "Robert\nCy\n");
    struct store_player_page page = {0};
    store_read_player(archive->reader, "bob", 0, 0, &page);
    ck_assert_str_eq(page.name, "Robert");

    archive_login(archive,
                  (struct store_login){.name = "Bob", .key = "another", .may_create = true});
    int64_t after = play_with_bob(archive);
    check_party(archive, after, "Bob\nCy\n");
    change(archive, STORE_RENAME, "Bob", "Bobby");
    check_party(archive, before, "Robert\nCy\n");
    check_party(archive, after, "Bobby\nCy\n");
    archive_destroy(archive);
}

START_TEST(the_host_bans_revokes_renames_and_releases)
{
    struct archive *archive = archive_create();
    archive_play(archive, (struct store_run){0}, (struct score){.player = "Ada", .xp = 5});
    int64_t bob = archive_account(archive, "Bob");
    change(archive, STORE_BAN, "ada", NULL);
    ck_assert_int_eq(greet(archive, "Ada").verdict, STORE_BANNED);
    change(archive, STORE_UNBAN, "Ada", NULL);

    ck_assert_int_eq(change(archive, STORE_RENAME, "Ada", "BOB"), STORE_NAME_TAKEN);
    ck_assert_int_eq(change(archive, STORE_RENAME, "Ada", "O'Hara"), STORE_OK);
    ck_assert_int_eq(log_in(archive, "O'Hara", "Ada", NULL), STORE_OK);
    archive_check_board(archive, (struct score_query){.player = "o'hara"}, "1 O'Hara 5 of 1");
    change(archive, STORE_REVOKE, "O'Hara", NULL);
    ck_assert_int_eq(log_in(archive, "O'Hara", "Ada", NULL), STORE_NAME_TAKEN);

    change(archive, STORE_RELEASE, "Bob", NULL);
    ck_assert_int_eq(greet(archive, "Bob").verdict, STORE_NO_SUCH_NAME);
    ck_assert_int_ne(archive_account(archive, "Bob"), bob);
    change(archive, STORE_RELEASE, "O'Hara", NULL);
    ck_assert_int_eq(change(archive, STORE_RENAME, "Bob", "O'HARA"), STORE_OK);
    archive_check_board(archive, (struct score_query){0}, "1 O'HARA 5 of 1");
    archive_destroy(archive);
}

static void check_state(struct archive *archive, int64_t run, const char *expected)
{
    struct store_loaded_run loaded = archive_load(archive, run);
    VEC_EACH (const struct buf, entry, &loaded.journal)
        buf_format(&loaded.snapshot, " %s", entry->bytes);
    ck_assert_str_eq(buf_text(&loaded.snapshot), expected);
    store_loaded_run_free(&loaded);
}

START_TEST(a_run_is_its_snapshot_and_the_journal_since_across_restarts)
{
    struct archive *archive = archive_create();
    struct store_run run = {.founder = archive_account(archive, "Ada")};
    int64_t one = archive_start(archive, run);
    int64_t two = archive_start(archive, run);
    store_append(archive->store, two, "x", 1);
    store_append(archive->store, one, "a", 1);
    store_append(archive->store, one, "b", 1);
    archive_reopen(archive);
    check_state(archive, one, "first a b");
    store_append(archive->store, one, "c", 1);
    check_state(archive, one, "first a b c");
    struct buf snapshot = archive_bytes("second");
    store_snapshot(archive->store, one, 3, &snapshot);
    store_append(archive->store, one, "d", 1);
    check_state(archive, one, "second d");
    check_state(archive, two, "first x");
    archive_destroy(archive);
}

START_TEST(a_finished_run_lasts_until_its_last_player_moves_on)
{
    struct archive *archive = archive_create();
    archive_play(archive, (struct store_run){0}, (struct score){.player = "Bob", .xp = 9});
    struct score score =
        archive_play(archive, (struct store_run){0}, (struct score){.player = "Ada"});
    archive_reopen(archive);
    struct store_account_answer ada = greet(archive, "Ada");
    ck_assert_int_eq(ada.over.id, score.id);
    ck_assert_int_eq(ada.over.rank, 2);
    int64_t run = ada.account.last_run;
    check_state(archive, run, "first");

    store_set_last_run(archive->store, ada.account.id, 0);
    store_append(archive->store, run, "late", 4);
    check_state(archive, run, "");
    ck_assert_int_eq(greet(archive, "Ada").over.id, 0);
    ck_assert_int_eq(archive_sql(archive, "SELECT count(*) FROM journal"), 0);
    archive_reopen(archive);
    ck_assert_int_gt(store_new_run_id(archive->store), run);
    archive_destroy(archive);
}

static void describe_list(void *context, const struct store_run_list *list)
{
    VEC_EACH (const struct lobby_run, run, &list->unfinished)
        buf_format(context, "%d with %s; ", (int)run->run, run->players);
    buf_format(context, "again %d", (int)list->again);
}

static void check_list(struct archive *archive, int64_t account, const char *expected)
{
    struct buf text = {0};
    store_list_runs(archive->store, account, describe_list, &text);
    archive_flush(archive);
    ck_assert_str_eq(text.bytes, expected);
    buf_free(&text);
}

START_TEST(again_finds_the_run_that_a_friend_has_founded_since)
{
    struct archive *archive = archive_create();
    int64_t ada = archive_account(archive, "Ada");
    int64_t bob = archive_account(archive, "Bob");
    archive_start(archive, (struct store_run){.founder = bob});
    int64_t run = archive_start(archive, (struct store_run){.founder = ada});
    store_put_character(archive->store, run,
                        &(struct store_character){.account = bob, .id = (int)bob});
    check_list(archive, bob, "2 with Ada, Bob; 1 with Bob; again 0");
    archive_end(archive, run, ada, (struct score){0});
    archive_start(archive, (struct store_run){.founder = archive_account(archive, "Cy")});
    check_list(archive, ada, "again 0");
    archive_start(archive, (struct store_run){.founder = bob});
    check_list(archive, ada, "again 4");
    archive_destroy(archive);
}

static void keep_content(void *context, const struct buf *bundle)
{
    buf_add_text(context, bundle ? bundle->bytes : "-");
}

START_TEST(content_stays_as_long_as_a_run_uses_it)
{
    struct archive *archive = archive_create();
    static const char *const hashes[] = {"used", "used", "spare"};
    for (size_t i = 0; i < COUNT_OF(hashes); i++) {
        struct buf bundle = archive_bytes(hashes[i]);
        store_put_content(archive->store, hashes[i], &bundle);
    }
    archive_start(archive, (struct store_run){.content_hash = "used"});
    archive_reopen(archive);
    struct buf found = {0};
    store_load_content(archive->store, "used", keep_content, &found);
    store_load_content(archive->store, "spare", keep_content, &found);
    archive_flush(archive);
    ck_assert_str_eq(found.bytes, "used-");
    buf_free(&found);
    archive_destroy(archive);
}

START_TEST(the_daily_seed_belongs_to_one_server_and_one_day)
{
    struct archive *here = archive_create();
    struct archive *there = archive_create();
    uint64_t seed = store_daily_seed(here->store, 20000);
    archive_play(here, (struct store_run){.daily_day = 20000}, (struct score){.player = "Ada"});
    archive_reopen(here);
    ck_assert_uint_eq(store_daily_seed(here->store, 20000), seed);
    ck_assert_uint_ne(store_daily_seed(here->store, 20001), seed);
    ck_assert_uint_ne(store_daily_seed(there->store, 20000), seed);

    struct store_account ada = greet(here, "Ada").account;
    ck_assert(ada.daily_day == 20000 && ada.daily_finished);
    archive_start(here, (struct store_run){.daily_day = 20001, .founder = ada.id});
    archive_play(here, (struct store_run){0}, (struct score){.player = "Ada"});
    ada = greet(here, "Ada").account;
    ck_assert(ada.daily_day == 20001 && !ada.daily_finished);
    archive_destroy(here);
    archive_destroy(there);
}

TEST_MAIN(a_name_is_bound_to_its_first_key_however_it_is_spelt,
          a_link_works_once_for_its_name_until_it_expires,
          stories_and_pages_follow_a_renamed_player, the_host_bans_revokes_renames_and_releases,
          a_run_is_its_snapshot_and_the_journal_since_across_restarts,
          a_finished_run_lasts_until_its_last_player_moves_on,
          again_finds_the_run_that_a_friend_has_founded_since,
          content_stays_as_long_as_a_run_uses_it, the_daily_seed_belongs_to_one_server_and_one_day)
