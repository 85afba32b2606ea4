/* Whom the client talks to and what it keeps, against a mock server. */
#include <glob.h>
#include <sys/stat.h>

#include "client/cli/keyring.h"
#include "client/cli/target.h"
#include "client/link/one_request.h"
#include "common/base/str.h"
#include "common/os/file.h"
#include "tests/link/mock.h"
#include "tests/net/loopback.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#define WELCOME "{\"t\":\"welcome\",\"run\":null}\n"

/* A mock server, and a client with a new home. The mock's loop is the one that runs. */
struct meeting {
    char *home;
    uv_loop_t loop;
    struct net *net;
    struct mock mock;
    char address[ADDRESS_TEXT_BYTES_MAX];
    struct failure failure;

    enum session_state state;
    int replies;
};

static void meeting_start(struct meeting *meeting)
{
    *meeting = (struct meeting){.home = scratch_make(), .state = SESSION_RECONNECTING};
    setenv("XDG_DATA_HOME", meeting->home, 1);
    uv_loop_init(&meeting->loop);
    meeting->net = net_new_client(&meeting->loop, NULL);
    mock_start(&meeting->mock, &meeting->loop);
    meeting->mock.answer = WELCOME "{\"t\":\"lobby\"}\n";
    address_format(&meeting->mock.address, meeting->address);
}

static void meeting_end(struct meeting *meeting)
{
    mock_stop(&meeting->mock);
    net_close(meeting->net);
    loopback_finish(&meeting->loop);
    scratch_remove(meeting->home);
}

/* Logs in as `mischief SERVER --name NAME` would. */
static bool visit(struct meeting *meeting, const char *server, const char *name)
{
    buf_resize(&meeting->mock.heard, 0);
    struct target target;
    ck_assert(target_open(
        &target, &(struct target_wish){server, .to_play = true, .needs_name = !name}, NULL));
    struct link_options options = target.options;
    options.net = meeting->net;
    struct reply reply;
    bool welcomed = link_one_request(&options, name ? name : target.name,
                                     &(struct request){.type = REQUEST_LOBBY}, REPLY_LOBBY, &reply,
                                     &meeting->failure);
    if (welcomed)
        reply_free(&reply);
    RUN_UNTIL(&meeting->loop, !meeting->mock.stream);
    target_close(&target);
    return welcomed;
}

static struct request_hello last_hello(const struct meeting *meeting)
{
    const char *line = buf_text(&meeting->mock.heard);
    struct request request;
    ck_assert(request_read(line, strcspn(line, "\n"), &request, &(struct request_fault){0}));
    return request.hello;
}

static char *invite_to(const struct meeting *meeting, char text[static INVITE_TEXT_BYTES_MAX])
{
    return invite_format(&(struct invite){.address = meeting->mock.address,
                                          .code = {net_fingerprint(meeting->mock.net), "secret"}},
                         text);
}

START_TEST(the_server_the_name_and_its_key_are_remembered)
{
    struct meeting meeting;
    meeting_start(&meeting);
    char invite[INVITE_TEXT_BYTES_MAX];
    ck_assert(visit(&meeting, invite_to(&meeting, invite), "Zoë"));
    struct request_hello first = last_hello(&meeting);
    ck_assert(visit(&meeting, NULL, NULL));
    struct request_hello second = last_hello(&meeting);
    ck_assert_mem_eq(&first, &second, sizeof first);

    /* Another address is an alias, and another spelling the same name. */
    char alias[ADDRESS_TEXT_BYTES_MAX];
    STR_FORMAT(alias, "localhost:%d", meeting.mock.address.port);
    ck_assert(visit(&meeting, alias, "ZOË"));
    second = last_hello(&meeting);
    ck_assert_str_eq(first.key, second.key);
    ck_assert(visit(&meeting, NULL, "Bob"));
    second = last_hello(&meeting);
    ck_assert_str_ne(first.key, second.key);
    meeting_end(&meeting);
}

START_TEST(a_changed_certificate_hears_nothing_until_its_invite_comes)
{
    struct meeting meeting;
    meeting_start(&meeting);
    char invite[INVITE_TEXT_BYTES_MAX];
    invite_to(&meeting, invite);
    ck_assert(visit(&meeting, meeting.address, "Ada"));
    struct request_hello first = last_hello(&meeting);

    mock_change_identity(&meeting.mock);
    ck_assert(!visit(&meeting, meeting.address, "Ada") && !meeting.mock.heard.size);
    ASSERT_HOLDS(meeting.failure.text, "has changed");
    ck_assert(!visit(&meeting, invite, "Ada") && !meeting.mock.heard.size);
    ASSERT_HOLDS(meeting.failure.text, "not the one in the invite");

    ck_assert(visit(&meeting, invite_to(&meeting, invite), "Ada") &&
              visit(&meeting, meeting.address, "Ada"));
    struct request_hello second = last_hello(&meeting);
    ck_assert_str_ne(first.key, second.key);
    meeting_end(&meeting);
}

START_TEST(a_key_is_private_and_a_damaged_one_is_never_replaced)
{
    struct meeting meeting;
    meeting_start(&meeting);
    ck_assert(visit(&meeting, meeting.address, "Ada"));
    struct buf text = {0};
    buf_format(&text, "%s/mischief/servers/*/key-*", meeting.home);
    glob_t keys;
    struct stat status;
    ck_assert(glob(text.bytes, 0, NULL, &keys) == 0 && keys.gl_pathc == 1);
    ck_assert(stat(keys.gl_pathv[0], &status) == 0 && (status.st_mode & 0777) == 0600);

    ck_assert(file_write(keys.gl_pathv[0], "{", 1, 0600, NULL) && !visit(&meeting, NULL, NULL));
    ASSERT_HOLDS(meeting.failure.text, keys.gl_pathv[0]);
    ck_assert(stat(keys.gl_pathv[0], &status) == 0 && status.st_size == 1);
    globfree(&keys);
    buf_free(&text);
    meeting_end(&meeting);
}

START_TEST(a_key_file_of_version_1_is_found_and_read)
{
    struct digest server = crypto_digest("server", 6);
    char key[KEY_HEX_BYTES];
    ck_assert(keyring_key(TEST_SOURCE_DIR "/tests/link/v1", &server, "ZOË", key, NULL));
    ck_assert_str_eq(key, "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f");
}

static void on_state(void *owner, enum session_state state, const char *reason)
{
    struct meeting *meeting = owner;
    meeting->state = state;
    failure_set(&meeting->failure, "%s", reason);
}

static void on_reply(void *owner, struct reply *reply)
{
    (void)reply;
    ((struct meeting *)owner)->replies++;
}

static struct link *open_link(struct meeting *meeting)
{
    static const struct session_handlers handlers = {.state = on_state, .reply = on_reply};
    return link_open(&(struct link_options){meeting->net, meeting->mock.address, .key = "key"},
                     &handlers, meeting);
}

START_TEST(a_host_that_the_resolver_must_read_is_reached)
{
    struct meeting meeting;
    meeting_start(&meeting);
    /* Only the resolver knows this short form of 127.0.0.1, and it needs no network for it. */
    STR_FORMAT(meeting.address, "127.1:%d", meeting.mock.address.port);
    ck_assert(visit(&meeting, meeting.address, "Ada"));
    meeting_end(&meeting);
}

START_TEST(another_kind_of_server_is_not_tried_again)
{
    struct meeting meeting;
    meeting_start(&meeting);
    meeting.mock.answer = "HTTP/1.1 400 Bad Request\r\n\r\n";
    struct link *link = open_link(&meeting);
    link_log_in(link, "Ada");
    RUN_UNTIL(&meeting.loop, meeting.mock.heard.size);
    mock_hang_up(&meeting.mock);
    RUN_UNTIL(&meeting.loop, meeting.state != SESSION_ONLINE);
    ck_assert_int_eq(meeting.state, SESSION_CLOSED);
    ASSERT_HOLDS(meeting.failure.text, "not a Mischief server");
    link_close(link);
    meeting_end(&meeting);
}

START_TEST(a_reconnection_trusts_no_other_server)
{
    struct meeting meeting;
    meeting_start(&meeting);
    struct link *link = open_link(&meeting);
    link_log_in(link, "Ada");
    RUN_UNTIL(&meeting.loop, meeting.replies == 2);
    buf_resize(&meeting.mock.heard, 0);
    mock_change_identity(&meeting.mock);
    RUN_UNTIL(&meeting.loop, meeting.state == SESSION_CLOSED);
    ck_assert_uint_eq(meeting.mock.heard.size, 0);
    link_close(link);
    meeting_end(&meeting);
}

TEST_MAIN(the_server_the_name_and_its_key_are_remembered,
          a_changed_certificate_hears_nothing_until_its_invite_comes,
          a_key_is_private_and_a_damaged_one_is_never_replaced,
          a_key_file_of_version_1_is_found_and_read, a_host_that_the_resolver_must_read_is_reached,
          another_kind_of_server_is_not_tried_again, a_reconnection_trusts_no_other_server)
