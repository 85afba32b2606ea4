#include "tests/gateway/rig.h"

#include <fcntl.h>
#include <unistd.h>

#include "common/os/path.h"
#include "tests/net/loopback.h"

static void on_ssh(void *context, const struct arrival *arrival)
{
    (void)context;
    char unread[64];
    recv(arrival->descriptor, unread, sizeof unread, 0);
    send(arrival->descriptor, RIG_SSH_BANNER, strlen(RIG_SSH_BANNER), 0);
    close(arrival->descriptor);
    slot_release(arrival->slot);
}

static void on_stop(uv_async_t *stop)
{
    uv_stop(stop->loop);
}

static void run(void *loop)
{
    uv_run(loop, UV_RUN_DEFAULT);
}

static void divert_log(struct rig *rig)
{
    char *path = path_join(rig->lab->folder, "log");
    int log = open(path, O_WRONLY | O_CREAT, 0600);
    rig->own_stderr = dup(STDERR_FILENO);
    dup2(log, STDERR_FILENO);
    close(log);
    free(path);
}

void rig_open(struct rig *rig, const struct embedded_file *page_files)
{
    *rig = (struct rig){.lab = lab_open()};
    divert_log(rig);
    rig->state_folder = path_join(rig->lab->folder, "state");
    uv_loop_init(&rig->loop);
    struct failure failure;
    struct host_options options = {
        .state_folder = rig->state_folder, .listen = "127.0.0.1", .name = "Test"};
    rig->host = host_start(&rig->loop, &options, &(struct catalogue){0}, &failure);
    ck_assert_msg(rig->host, "%s", failure.text);
    rig->web = web_start(host_store(rig->host), &(struct web_options){.port = WEB_NO_PORT}, NULL);
    rig->gateway = gateway_start(
        &(struct gateway_options){.host = rig->host, .web = rig->web, .page_files = page_files},
        NULL);
    ck_assert(rig->web && rig->gateway);
    host_route(rig->host, PROTOCOL_SSH, on_ssh, NULL);
    rig->tunnel_port = host_listen_for_tunnel(rig->host, NULL);
    rig->lab->address = host_address(rig->host);
    host_write_invite(rig->host, INVITE_FORM_PLAIN, rig->lab->invite);
    uv_async_init(&rig->loop, &rig->stop, on_stop);
    ck_assert_int_eq(uv_thread_create(&rig->thread, run, &rig->loop), 0);
}

void rig_close(struct rig *rig)
{
    uv_async_send(&rig->stop);
    uv_thread_join(&rig->thread);
    uv_close((uv_handle_t *)&rig->stop, NULL);
    dup2(rig->own_stderr, STDERR_FILENO);
    close(rig->own_stderr);
    gateway_stop(rig->gateway);
    web_stop(rig->web);
    ck_assert(host_stop(rig->host));
    loopback_finish(&rig->loop);
    free(rig->state_folder);
    lab_close(rig->lab);
}
