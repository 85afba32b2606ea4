/* The keys of an account: passes, kinds, times, and the bound on devices. */
#include "common/base/str.h"
#include "tests/store/archive.h"
#include "tests/support/suite.h"

static void keep(void *kept, const struct store_account_answer *answer)
{
    *(struct store_account_answer *)kept = *answer;
}

static struct store_account_answer log_in(struct archive *archive, const char *key,
                                          const char *pass, enum store_key_kind kind)
{
    return archive_login(
        archive, (struct store_login){.name = "Ada", .key = key, .pass = pass, .kind = kind});
}

static enum store_verdict verdict_on(struct archive *archive, const char *key, const char *pass)
{
    return log_in(archive, key, pass, STORE_KEY_BROWSER).verdict;
}

static enum store_verdict ensure(struct archive *archive, struct store_pass pass)
{
    struct store_account_answer answer;
    store_ensure_pass(archive->store, &pass, keep, &answer);
    archive_flush(archive);
    return answer.verdict;
}

static enum store_verdict make_link(struct archive *archive, int64_t key, const char *secret)
{
    struct store_account_answer answer;
    store_make_link(archive->store, key, secret, keep, &answer);
    archive_flush(archive);
    return answer.verdict;
}

static void change(struct archive *archive, enum store_change kind, const char *argument)
{
    struct store_account_answer answer;
    store_change_account(archive->store, kind, "Ada", argument, keep, &answer);
    archive_flush(archive);
    ck_assert_int_eq(answer.verdict, STORE_OK);
}

static int64_t owner_of(struct archive *archive, const char *key)
{
    struct store_account_answer answer;
    store_find_key(archive->store, key, keep, &answer);
    archive_flush(archive);
    return answer.account.id;
}

/* Ada, with the key "Ada" and the pass "first". Returns that key's id. */
static int64_t make_ada(struct archive *archive)
{
    archive_account(archive, "Ada");
    int64_t key = log_in(archive, "Ada", NULL, STORE_KEY_TERMINAL).key;
    ck_assert_int_eq(ensure(archive, (struct store_pass){key, "", "first", false}), STORE_CREATED);
    return key;
}

START_TEST(a_pass_adds_devices_until_it_is_replaced)
{
    struct archive *archive = archive_create();
    int64_t key = make_ada(archive);
    ck_assert_int_eq(ensure(archive, (struct store_pass){key, "first", "x", false}), STORE_OK);
    ck_assert_int_eq(ensure(archive, (struct store_pass){key, "", "x", false}), STORE_WRONG_PASS);
    ck_assert_int_eq(verdict_on(archive, "phone", "x"), STORE_WRONG_PASS);
    archive_reopen(archive);
    ck_assert_int_eq(verdict_on(archive, "phone", "first"), STORE_LINKED);
    ck_assert_int_eq(verdict_on(archive, "tablet", "first"), STORE_LINKED);

    ck_assert_int_eq(ensure(archive, (struct store_pass){key, "", "second", true}), STORE_CREATED);
    ck_assert_int_eq(verdict_on(archive, "laptop", "first"), STORE_WRONG_PASS);
    ck_assert_int_eq(verdict_on(archive, "phone", NULL), STORE_OK);
    change(archive, STORE_RENAME, "Eve");
    ck_assert_str_eq(log_in(archive, "laptop", "second", STORE_KEY_SSH).account.name, "Eve");
    archive_destroy(archive);
}

START_TEST(a_pass_opens_no_other_name_and_makes_none)
{
    struct archive *archive = archive_create();
    make_ada(archive);
    archive_account(archive, "Bob");
    struct store_login login = {.name = "Bob", .key = "new", .pass = "first", .may_create = true};
    ck_assert_int_eq(archive_login(archive, login).verdict, STORE_WRONG_PASS);
    login.name = "Adda";
    ck_assert_int_eq(archive_login(archive, login).verdict, STORE_WRONG_PASS);
    ck_assert_int_eq(archive_sql(archive, "SELECT count(*) FROM accounts"), 2);
    archive_destroy(archive);
}

START_TEST(a_ban_a_revocation_and_a_release_each_end_passes_and_ssh_keys)
{
    const enum store_change ends[] = {STORE_BAN, STORE_REVOKE, STORE_RELEASE};
    for (size_t i = 0; i < sizeof ends / sizeof *ends; i++) {
        struct archive *archive = archive_create();
        int64_t key = make_ada(archive);
        int64_t ada = log_in(archive, "ssh", "first", STORE_KEY_SSH).account.id;
        ck_assert(ada != 0 && owner_of(archive, "ssh") == ada);
        change(archive, ends[i], NULL);
        bool is_ban = ends[i] == STORE_BAN;
        ck_assert_int_eq(verdict_on(archive, "phone", "first"),
                         is_ban ? STORE_BANNED : STORE_WRONG_PASS);
        ck_assert_int_eq(log_in(archive, "ssh", NULL, STORE_KEY_SSH).account.id, 0);
        ck_assert_int_eq(owner_of(archive, "ssh"), is_ban ? ada : 0);
        ck_assert_int_eq(ensure(archive, (struct store_pass){key, "", "again", true}),
                         STORE_NO_SUCH_NAME);
        archive_destroy(archive);
    }
}

START_TEST(a_link_that_is_asked_for_just_after_a_revocation_is_not_made)
{
    struct archive *archive = archive_create();
    int64_t key = make_ada(archive);
    struct store_login login = {.name = "Ada", .key = "phone", .link_secret = "early"};
    ck_assert_int_eq(make_link(archive, key, "early"), STORE_OK);
    ck_assert_int_eq(archive_login(archive, login).verdict, STORE_LINKED);

    change(archive, STORE_REVOKE, NULL);
    login.link_secret = "late";
    ck_assert_int_eq(make_link(archive, key, "late"), STORE_NO_SUCH_NAME);
    ck_assert_int_eq(archive_login(archive, login).verdict, STORE_NAME_TAKEN);
    archive_destroy(archive);
}

static struct store_account_answer add_device(struct archive *archive, int number,
                                              enum store_key_kind kind)
{
    char key[WORD_BYTES];
    STR_FORMAT(key, "device %d", number);
    struct store_account_answer answer = log_in(archive, key, "first", kind);
    ck_assert_int_eq(answer.verdict, STORE_LINKED);
    return answer;
}

START_TEST(the_least_recent_device_makes_room_and_is_told_so)
{
    struct archive *archive = archive_create();
    make_ada(archive);
    for (int i = 1; i < STORE_DEVICES_MAX; i++)
        ck_assert(!add_device(archive, i, STORE_KEY_BROWSER).dropped.any);
    archive_sql(archive, "UPDATE keys SET used = 1000 + id");
    ck_assert_int_eq(verdict_on(archive, "Ada", NULL), STORE_OK);

    struct store_dropped_key dropped = add_device(archive, 0, STORE_KEY_SSH).dropped;
    ck_assert(dropped.any && dropped.kind == STORE_KEY_BROWSER && dropped.used == 1003);
    ck_assert_int_eq(verdict_on(archive, "device 1", NULL), STORE_KEY_DROPPED);
    ck_assert_int_eq(verdict_on(archive, "Ada", NULL), STORE_OK);
    add_device(archive, 1, STORE_KEY_BROWSER);
    ck_assert_int_eq(verdict_on(archive, "device 1", NULL), STORE_OK);

    for (int i = 0; i < STORE_DEVICES_MAX + 2; i++)
        add_device(archive, STORE_DEVICES_MAX + i, STORE_KEY_BROWSER);
    ck_assert_int_eq(archive_sql(archive, "SELECT count(*) FROM keys WHERE dropped"),
                     STORE_DEVICES_MAX);
    ck_assert_int_eq(archive_sql(archive, "SELECT count(*) FROM keys WHERE NOT dropped"),
                     STORE_DEVICES_MAX + 1);
    archive_destroy(archive);
}

START_TEST(visits_do_not_pile_up_and_each_key_has_its_kind_and_times)
{
    struct archive *archive = archive_create();
    make_ada(archive);
    const char *pass_used = "SELECT used > 0 FROM keys WHERE kind = 4";
    ck_assert_int_eq(archive_sql(archive, pass_used), 0);
    for (int i = 0; i < 3; i++)
        add_device(archive, i, STORE_KEY_VISIT);
    ck_assert_int_eq(archive_sql(archive, pass_used), 1);
    ck_assert_int_eq(verdict_on(archive, "device 1", NULL), STORE_NAME_TAKEN);
    ck_assert_int_eq(verdict_on(archive, "device 2", NULL), STORE_OK);
    ck_assert_int_eq(archive_sql(archive, "SELECT count(*) FROM keys"), 3);
    ck_assert_int_eq(archive_sql(archive, "SELECT count(DISTINCT kind) FROM keys"
                                          " WHERE made > 0 AND used >= made"),
                     3);
    archive_destroy(archive);
}

TEST_MAIN(a_pass_adds_devices_until_it_is_replaced, a_pass_opens_no_other_name_and_makes_none,
          a_ban_a_revocation_and_a_release_each_end_passes_and_ssh_keys,
          a_link_that_is_asked_for_just_after_a_revocation_is_not_made,
          the_least_recent_device_makes_room_and_is_told_so,
          visits_do_not_pile_up_and_each_key_has_its_kind_and_times)
