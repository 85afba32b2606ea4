/* Connections that come by some way other than the game's port. The host runs in this process. */
#include <fcntl.h>
#include <unistd.h>

#include "common/base/str.h"
#include "common/net/stream.h"
#include "common/net/transports/socket.h"
#include "common/net/transports/tls.h"
#include "common/os/path.h"
#include "server/host/host.h"
#include "tests/host/arena.h"
#include "tests/net/loopback.h"

#define KEY_A "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"
#define KEY_B "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"
#define HELLO(name, key) "{'t':'hello','v':1,'name':'" name "','key':'" key "'}"

enum { GUESTS_MAX = 4 };
enum wrapping { PLAIN, IN_TLS };

struct guest {
    uv_loop_t *loop;
    struct stream *stream; /* Null once it has ended. */
    bool ready;
    struct buf heard; /* Since the last request. */
};

struct scene {
    struct lab *lab;
    char *state_folder;
    uv_loop_t loop;
    struct host *host;
    struct net *client_net;
    struct guest guests[GUESTS_MAX];
    size_t guest_count;
    int own_stderr;
};

/* Has the host log where lab_log() reads, and returns a copy of the standard error before. */
static int divert_log(const struct lab *lab)
{
    char *path = path_join(lab->folder, "log");
    int log = open(path, O_WRONLY | O_CREAT, 0600);
    int before = dup(STDERR_FILENO);
    ck_assert_int_eq(dup2(log, STDERR_FILENO), STDERR_FILENO);
    close(log);
    free(path);
    return before;
}

static void scene_open(struct scene *scene, int connections_per_address)
{
    *scene = (struct scene){.lab = arena_prepare()};
    scene->own_stderr = divert_log(scene->lab);
    scene->state_folder = path_join(scene->lab->folder, "state");
    uv_loop_init(&scene->loop);

    char *arena = path_join(scene->lab->folder, "arena");
    struct catalogue catalogue = {0};
    struct content_report report = {0};
    struct buf bundle = {0};
    ck_assert(content_bundle(&bundle, &(struct content_source){.path = arena}, &report));
    ck_assert_ptr_nonnull(catalogue_offer(&catalogue, &bundle, &report));
    content_report_free(&report);
    free(arena);

    struct host_options options = {.state_folder = scene->state_folder,
                                   .listen = "127.0.0.1",
                                   .name = "Test",
                                   .open = true,
                                   .limits.connections_per_address = connections_per_address};
    struct failure failure;
    scene->host = host_start(&scene->loop, &options, &catalogue, &failure);
    ck_assert_msg(scene->host, "%s", failure.text);
    scene->client_net = net_new_client(&scene->loop, NULL);
}

static void scene_close(struct scene *scene)
{
    dup2(scene->own_stderr, STDERR_FILENO);
    close(scene->own_stderr);
    ck_assert(host_stop(scene->host));
    net_close(scene->client_net);
    loopback_finish(&scene->loop);
    for (size_t i = 0; i < scene->guest_count; i++)
        buf_free(&scene->guests[i].heard);
    free(scene->state_folder);
    lab_close(scene->lab);
}

static void on_ready(void *guest)
{
    ((struct guest *)guest)->ready = true;
}

static void on_line(void *owner, char *line, size_t size)
{
    struct guest *guest = owner;
    for (size_t i = 0; i < size; i++)
        buf_add_char(&guest->heard, line[i] == '"' ? '\'' : line[i]);
}

static void on_ended(void *guest, enum stream_end end, const char *why)
{
    (void)end, (void)why;
    ((struct guest *)guest)->stream = NULL;
}

/* Has the host adopt one end of a socket pair, and returns the other. */
static struct guest *adopt(struct scene *scene, enum wrapping wrapping, struct peer_identity peer)
{
    static const struct stream_kind kind = {.line_bytes_max = REPLY_BYTES_MAX,
                                            .queue_bytes_max = REPLY_BYTES_MAX,
                                            .ready = on_ready,
                                            .line = on_line,
                                            .ended = on_ended};
    int ends[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    struct transport *hosts = socket_adopt(host_net(scene->host), ends[0]);
    struct transport *guests = socket_adopt(scene->client_net, ends[1]);
    if (wrapping == IN_TLS) {
        hosts = tls_wrap(host_net(scene->host), hosts);
        guests = tls_wrap(scene->client_net, guests);
    }
    host_adopt(scene->host, hosts, &peer);

    ck_assert_uint_lt(scene->guest_count, GUESTS_MAX);
    struct guest *guest = &scene->guests[scene->guest_count++];
    guest->loop = &scene->loop;
    guest->stream = stream_open(scene->client_net, guests, &kind, guest);
    RUN_UNTIL(guest->loop, guest->ready);
    return guest;
}

static void await(struct guest *guest, const char *part)
{
    const struct buf *heard = &guest->heard;
    RUN_UNTIL(guest->loop, strstr(buf_text(heard), part) || strstr(buf_text(heard), "'t':'error'"));
    ASSERT_HOLDS(buf_text(heard), part);
}

static void ask(struct guest *guest, const char *request, const char *part_of_answer)
{
    buf_free(&guest->heard);
    for (; *request; request++)
        stream_send(guest->stream, *request == '\'' ? "\"" : request, 1);
    stream_send(guest->stream, "\n", 1);
    await(guest, part_of_answer);
}

START_TEST(guests_play_together_in_plain_text_and_in_pinned_tls)
{
    struct scene scene;
    scene_open(&scene, 0);
    struct guest *ada = adopt(
        &scene, PLAIN, (struct peer_identity){.address.host = "192.0.2.7", .way_in = WAY_IN_SSH});
    ask(ada, HELLO("Ada", KEY_A), "'t':'welcome'");
    ask(ada, NEW_ARENA, "'t':'view'");
    ask(ada, "{'t':'act','seq':1," EAST "}", "'ack':1");

    struct guest *bob =
        adopt(&scene, IN_TLS,
              (struct peer_identity){.address.host = "2001:db8::9", .way_in = WAY_IN_WEBSOCKET});
    struct digest seen = stream_fingerprint(bob->stream);
    struct invite invite = host_invite(scene.host);
    ck_assert_mem_eq(&seen, &invite.code.fingerprint, sizeof seen);
    ask(bob, HELLO("Bob", KEY_B), "'t':'welcome'");
    ask(bob, JOIN_ADA, "'t':'view'");
    ask(bob, "{'t':'say','text':'well met'}", "well met");
    await(ada, "well met");

    ASSERT_HOLDS(lab_log(scene.lab), "Ada logged in from 192.0.2.7 by SSH");
    ASSERT_HOLDS(lab_log(scene.lab), "Bob logged in from 2001:db8::9 by WebSocket");
    scene_close(&scene);
}

START_TEST(limits_go_by_the_given_address)
{
    struct scene scene;
    scene_open(&scene, 1);
    struct peer_identity home = {.address.host = "192.0.2.7"};
    ask(adopt(&scene, PLAIN, home), "{'t':'ping'}", "pong");
    ask(adopt(&scene, PLAIN, (struct peer_identity){.address.host = "192.0.2.8"}), "{'t':'ping'}",
        "pong");
    await(adopt(&scene, PLAIN, home), "too_many");
    ASSERT_HOLDS(lab_log(scene.lab), "192.0.2.7 has more than 1 connections");
    scene_close(&scene);
}

START_TEST(a_proved_key_owns_the_name_and_no_hello_passes_for_it)
{
    struct scene scene;
    scene_open(&scene, 0);
    struct peer_identity proved = {.address.host = "192.0.2.7", .proved_key = KEY_A};
    ask(adopt(&scene, PLAIN, proved), HELLO("Ada", KEY_A), "'t':'welcome'");
    ask(adopt(&scene, PLAIN, proved), HELLO("Ada", KEY_B), "'t':'welcome'");
    struct peer_identity unproved = {.address.host = "192.0.2.7"};
    ask(adopt(&scene, PLAIN, unproved), HELLO("Ada", KEY_A), "name_taken");
    scene_close(&scene);
}

#define WHOSE "{'t':'whose','invite':''}"

static struct guest *ssh_guest(struct scene *scene, const char *proved_key)
{
    struct peer_identity peer = {.address.host = "192.0.2.7", .way_in = WAY_IN_SSH};
    STR_COPY(peer.proved_key, proved_key);
    return adopt(scene, PLAIN, peer);
}

START_TEST(a_pass_brings_in_an_ssh_key_which_then_tells_whose_it_is)
{
    struct scene scene;
    scene_open(&scene, 0);
    struct guest *keyless = ssh_guest(&scene, "");
    ask(keyless, HELLO("Ada", KEY_A), "'t':'welcome'");
    ask(keyless, "{'t':'pass'}", "'new':true");
    char hello[LINE_BYTES];
    STR_FORMAT(hello, "{'t':'hello','v':1,'name':'Ada','key':'" KEY_B "','pass':'%.26s'}",
               strstr(keyless->heard.bytes, "'pass':'") + strlen("'pass':'"));

    struct guest *first = ssh_guest(&scene, "SHA256:laptop");
    ask(first, WHOSE, "'name':''");
    ask(first, hello, "'t':'welcome'");
    ask(ssh_guest(&scene, "SHA256:laptop"), WHOSE, "'name':'Ada'");
    ask(ssh_guest(&scene, ""), WHOSE, "'name':''");
    scene_close(&scene);
}

TEST_MAIN(a_pass_brings_in_an_ssh_key_which_then_tells_whose_it_is,
          guests_play_together_in_plain_text_and_in_pinned_tls, limits_go_by_the_given_address,
          a_proved_key_owns_the_name_and_no_hello_passes_for_it)
