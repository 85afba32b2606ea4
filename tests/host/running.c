/* Running a server: its settings, its refusals to start, and `admin`. */
#include <arpa/inet.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/str.h"
#include "common/os/path.h"
#include "tests/host/arena.h"

#define HIGHSCORES(xp)                                                                             \
    "[{'xp':" xp ",'kills':1,'floor':2,'defeatedMouseKing':0,'datetime':1700000000,"               \
    "'killedBy':'Mouse'}]"

/* Its permissions, or -1 where it is missing. */
static int mode_of(const struct lab *lab, const char *name)
{
    char *path = path_join(lab->folder, name);
    struct stat status;
    int mode = stat(path, &status) == 0 ? (int)(status.st_mode & 0777) : -1;
    free(path);
    return mode;
}

START_TEST(a_file_sets_what_flags_do_not)
{
    struct lab *lab = arena_prepare();
    lab_write(lab, "etc/server.json",
              "{'name':'Attic', 'motd':'Mind the mice.', 'open':true, 'port':1, 'rateLimits':false,"
              " 'publicAddress':'mischief.example:7000', 'campaign':['../arena']}");
    LAB_START(lab, "--config", "etc/server.json");
    ASSERT_HOLDS(lab->invite, "mischief://mischief.example:7000/");
    struct peer *ada = peer_connect(lab);
    peer_send_hello(ada, "Ada", "Ada", NULL);
    const struct reply_welcome *welcome = &peer_expect(ada, REPLY_WELCOME)->welcome;
    ck_assert_str_eq(welcome->server, "Attic");
    ck_assert_str_eq(welcome->motd, "Mind the mice.");
    peer_enter(ada, NEW_ARENA);
    peer_close(ada);
    lab_close(lab);
}

START_TEST(a_mistake_is_named_and_starts_nothing)
{
    static const char *const files[][2] = {
        {"{\n'webport': 80}", "webPort"},
        {"{\n'port': 70000}", "line 2"},
        {"{'campaign': 5}", "campaign"},
        {"{'campaign': 'nowhere'}", "nowhere"},
        {"[]", "one object"},
    };
    struct lab *lab = lab_open();
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        lab_write(lab, "bad.json", files[i][0]);
        ck_assert_int_eq(LAB_RUN(lab, "--state", "state", "--config", "bad.json"), 1);
        ASSERT_HOLDS(lab->output.bytes, files[i][1]);
    }
    ck_assert_int_eq(LAB_RUN(lab, "--state", "state", "--listen", "localhost:80"), 2);
    ck_assert_int_eq(LAB_RUN(lab, "check", "tower", "--walls", "9-3"), 2);
    ck_assert_int_eq(LAB_ADMIN(lab, "stats"), 2);
    ASSERT_HOLDS(lab->output.bytes, "status");
    ck_assert_int_eq(LAB_ADMIN(lab, "kick"), 2);
    ck_assert_int_eq(LAB_ADMIN(lab, "who"), 1);
    ASSERT_HOLDS(lab->output.bytes, "no server is running");
    ck_assert_int_eq(mode_of(lab, "state"), -1);
    lab_close(lab);
}

START_TEST(a_mistake_in_a_file_blames_its_key_and_no_flag)
{
    static const char *const settings[][2] = {
        {"listen", "'localhost:80'"},
        {"publicAddress", "'a b:c'"},
        {"walls", "'9-3'"},
        {"state", "''"},
        {"name", "''"},
        {"data", "'empty'"},
    };
    struct lab *lab = lab_open();
    lab_write(lab, "empty/notes", "");
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        char text[LINE_BYTES];
        STR_FORMAT(text, "{\n'%s': %s}", settings[i][0], settings[i][1]);
        lab_write(lab, "bad.json", text);
        ck_assert_int_eq(LAB_RUN(lab, "--config", "bad.json"), 1);
        STR_FORMAT(text, "\"%s\" (bad.json, line 2)", settings[i][0]);
        ASSERT_HOLDS(lab->output.bytes, text);
        ck_assert_msg(!strstr(lab->output.bytes, "--"), "%s", lab->output.bytes);
    }
    lab_write(lab, "good.json", "{'listen': '127.0.0.1'}");
    ck_assert_int_eq(LAB_RUN(lab, "--config", "good.json", "--listen", "nowhere"), 2);
    ASSERT_HOLDS(lab->output.bytes, "--listen takes");
    lab_close(lab);
}

START_TEST(a_mistyped_state_folder_is_refused_and_not_made)
{
    static const char *const commands[][2] = {
        {"import-scores", "one.json"}, {"backup", "copy.db"}, {"kick", "Ada"}, {"status"}};
    struct lab *lab = lab_open();
    lab_write(lab, "one.json", HIGHSCORES("10"));
    lab_write(lab, "typo.json", "{'state': 'stat'}");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *const *words = commands[i];
        ck_assert_int_eq(LAB_RUN(lab, "admin", "--state", "stat", words[0], words[1]), 1);
        ASSERT_HOLDS(lab->output.bytes, "holds no mischief.db; check --state");
        ck_assert_int_eq(LAB_RUN(lab, "admin", "--state", ".", words[0], words[1]), 1);
        ck_assert_int_eq(LAB_RUN(lab, "admin", "--config", "typo.json", words[0], words[1]), 1);
        ASSERT_HOLDS(lab->output.bytes, "check \"state\" (typo.json, line 1)");
    }
    ck_assert(mode_of(lab, "stat") == -1 && mode_of(lab, "mischief.db") == -1);
    ck_assert_int_eq(LAB_RUN(lab, "admin", "import-scores", "one.json"), 0);
    ASSERT_HOLDS(lab->output.bytes, "a new database");
    LAB_START(lab, "--open");
    ASSERT_HOLDS(lab_log(lab), "this is a new server");
    lab_close(lab);
}

START_TEST(a_second_server_is_refused_and_harms_nothing)
{
    struct lab *lab = arena_open();
    char port[WORD_BYTES];
    STR_FORMAT(port, "%d", lab->address.port);
    ck_assert_int_eq(LAB_RUN(lab, "--state", "state", "--listen", "127.0.0.1", "--port", "0"), 1);
    ck_assert_int_eq(LAB_RUN(lab, "--state", "other", "--listen", "127.0.0.1", "--port", port), 1);
    ASSERT_HOLDS(lab->output.bytes, "--port");
    char settings[LINE_BYTES];
    STR_FORMAT(settings, "{'state': 'other', 'listen': '127.0.0.1', 'port': %s}", port);
    lab_write(lab, "other.json", settings);
    ck_assert_int_eq(LAB_RUN(lab, "--config", "other.json"), 1);
    ASSERT_HOLDS(lab->output.bytes, "choose another with \"port\" (other.json, line 1)");
    ck_assert_int_eq(LAB_ADMIN(lab, "status"), 0);
    ck_assert_int_eq(mode_of(lab, "state"), 0700);
    ck_assert_int_eq(mode_of(lab, "state/mischief.db"), 0600);
    ck_assert_int_eq(mode_of(lab, "state/admin.sock") & 0077, 0);
    lab_close(lab);
}

START_TEST(admin_sees_and_speaks_to_players_whatever_the_folders_length)
{
    char folder[200];
    STR_FORMAT(folder, "%0150d", 1);
    struct lab *lab = arena_prepare();
    LAB_START(lab, "--campaign", "arena", "--state", folder);
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    ck_assert_int_eq(LAB_ADMIN(lab, "--state", folder, "who"), 0);
    ASSERT_HOLDS(lab->output.bytes, "Ada\t127.0.0.1\tplaying run 1 (arena), floor 0");
    ck_assert_int_eq(LAB_ADMIN(lab, "--state", folder, "say", "back", "at 5%s"), 0);
    peer_expect_notice(ada, "back at 5%s");

    peer_close(ada);
    while (LAB_ADMIN(lab, "--state", folder, "status", "--json") == 0 &&
           !strstr(lab->output.bytes, "\"liveRuns\":0"))
        continue;
    ASSERT_HOLDS(lab->output.bytes, "\"players\":0");
    lab_close(lab);
}

START_TEST(imports_and_backups_work_running_or_stopped)
{
    struct lab *lab = arena_open();
    lab_write(lab, "one.json", HIGHSCORES("10"));
    lab_write(lab, "two.json", HIGHSCORES("20"));
    ck_assert_int_eq(LAB_ADMIN(lab, "import-scores", "one.json", "--player", "Ada"), 0);
    ck_assert_int_eq(LAB_ADMIN(lab, "backup", "running.db"), 0);
    ck_assert_int_eq(LAB_ADMIN(lab, "backup", "running.db"), 1);
    ck_assert_int_eq(mode_of(lab, "running.db"), 0600);
    lab_stop(lab, SIGKILL);
    ck_assert_int_eq(LAB_ADMIN(lab, "import-scores", "two.json"), 0);
    ck_assert_int_eq(LAB_ADMIN(lab, "backup", "stopped.db"), 0);

    lab_restart(lab);
    ck_assert_int_eq(LAB_ADMIN(lab, "remove-score", "1"), 0);
    ck_assert_int_eq(LAB_ADMIN(lab, "remove-score", "1"), 1);
    struct peer *reader = peer_connect(lab);
    peer_send(reader, "{'t':'scores','board':'imported'}");
    const struct score_page *page = &peer_expect(reader, REPLY_SCORES)->scores;
    ck_assert(page->total == 1 && page->rows.at[0].xp == 20);
    peer_close(reader);
    lab_close(lab);
}

START_TEST(a_local_server_ends_with_its_last_client)
{
    struct lab *lab = lab_open();
    LAB_START(lab, "--local");
    ck_assert_int_eq(mode_of(lab, "state/invite"), 0600);
    ck_assert_str_eq(peer_try_hello(lab, "Ada", "Ada", NULL), "welcome");
    ck_assert_int_eq(lab_stop(lab, 0), 0);
    ck_assert_int_eq(mode_of(lab, "state/invite"), -1);
    lab_close(lab);
}

START_TEST(a_local_game_has_room_for_many_drafts)
{
    struct lab *lab = lab_open();
    LAB_START(lab, "--local");
    struct peer *ada = peer_login(lab, "Ada");
    for (int runs = 0; runs <= UNFINISHED_RUNS_MAX; runs++)
        peer_enter(ada, "{'t':'new','campaign':'tutorial'}");
    peer_close(ada);
    ck_assert_int_eq(lab_stop(lab, 0), 0);
    lab_close(lab);
}

static bool machine_has_ipv6(void)
{
    struct sockaddr_in6 loopback = {.sin6_family = AF_INET6, .sin6_addr = IN6ADDR_LOOPBACK_INIT};
    int probe = socket(AF_INET6, SOCK_STREAM, 0);
    bool is_bound = probe >= 0 && bind(probe, (struct sockaddr *)&loopback, sizeof loopback) == 0;
    close(probe);
    return is_bound;
}

START_TEST(it_listens_where_it_is_told_and_says_who_can_reach_that)
{
    bool has_ipv6 = machine_has_ipv6();
    struct lab *lab = lab_open();
    LAB_START(lab, "--listen", has_ipv6 ? "[::1]" : "localhost");
    ASSERT_HOLDS(lab->invite, has_ipv6 ? "mischief://[::1]:" : "mischief://127.0.0.1:");
    peer_close(peer_login(lab, "Ada"));
    ASSERT_HOLDS(lab_log(lab), "only players on this machine");
    lab_close(lab);
}

TEST_MAIN(a_file_sets_what_flags_do_not, a_mistake_is_named_and_starts_nothing,
          a_mistake_in_a_file_blames_its_key_and_no_flag,
          a_mistyped_state_folder_is_refused_and_not_made,
          a_second_server_is_refused_and_harms_nothing,
          admin_sees_and_speaks_to_players_whatever_the_folders_length,
          imports_and_backups_work_running_or_stopped, a_local_game_has_room_for_many_drafts,
          a_local_server_ends_with_its_last_client,
          it_listens_where_it_is_told_and_says_who_can_reach_that)
