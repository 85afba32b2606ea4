#include "server/cli/serve.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/file.h"
#include "common/os/hosted.h"
#include "common/os/log.h"
#include "common/os/path.h"
#include "server/cli/campaigns.h"
#include "server/cli/invitation.h"
#include "server/cli/reload.h"
#include "server/cli/systemd.h"
#include "server/gateway/gateway.h"
#include "server/sharing/sharing.h"
#include "server/ssh/ssh_server.h"
#include "server/store/store.h"
#include "server/web/web.h"

/* The browser client, which client/browser builds. */
extern const struct embedded_file page_files[];

static const int stop_signals[] = {SIGTERM, SIGINT, SIGHUP};

/* The parts of a running server. Each but the host may be null. */
struct server {
    uv_loop_t loop;
    const struct config *config;
    struct reloader reloader;
    struct host *host;
    struct sharing *sharing;
    struct web *web;
    struct ssh_server *ssh; /* These two hold copies of the server's keys. */
    struct gateway *gateway;
    /* Why the loop was stopped, unless it was by a local host. */
    bool was_signalled;
    bool has_new_keys;
};

static void raise_descriptor_limit(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return;
    /* macOS gives the hard limit as infinite, yet refuses any soft limit above the kernel's own. */
    rlim_t before = limit.rlim_cur;
    limit.rlim_cur = limit.rlim_max;
    while (limit.rlim_cur > before && setrlimit(RLIMIT_NOFILE, &limit) != 0)
        limit.rlim_cur /= 2;
}

static void on_signal(uv_signal_t *handle, int number)
{
    (void)number;
    CONTAINER_OF(handle->loop, struct server, loop)->was_signalled = true;
    uv_stop(handle->loop);
}

static void watch_signal(uv_loop_t *loop, uv_signal_t *handle, int number)
{
    /* Under nohup, a hang-up is to be sat out. */
    struct sigaction inherited;
    sigaction(number, NULL, &inherited);
    uv_signal_init(loop, handle);
    if (number != SIGHUP || inherited.sa_handler != SIG_IGN)
        uv_signal_start(handle, on_signal, number);
    uv_unref((uv_handle_t *)handle);
}

static void publish(void *web, const struct lobby *lobby)
{
    web_publish(web, lobby);
}

static struct web *start_web(struct host *host, const struct config *config,
                             struct failure *failure)
{
    struct web_options options = {.address = config->host.listen,
                                  .port = config->web_port,
                                  .server_name = config->host.name,
                                  .rate_limits = config->rate_limits};
    struct web *web = web_start(host_store(host), &options, failure);
    if (web)
        host_publish_to(host, publish, web);
    return web;
}

static struct gateway *start_gateway(struct host *host, struct web *web,
                                     const struct config *config, struct failure *failure)
{
    struct gateway_options options = {.host = host,
                                      .web = config->host.browser ? web : NULL,
                                      .page_files = page_files,
                                      .certificate = config->certificate,
                                      .certificate_key = config->certificate_key};
    return gateway_start(&options, failure);
}

static void say_ready(const struct host *host, const struct web *web, const char *invite)
{
    char text[ADDRESS_TEXT_BYTES_MAX];
    struct address address = host_address(host);
    if (web && web_port(web)) {
        bool is_any = str_equal(address.host, "::") || str_equal(address.host, "0.0.0.0");
        struct address page = is_any ? host_invite(host).address : address;
        page.port = web_port(web);
        printf("web: http://%s/\n", address_format(&page, text));
    }
    printf("invite: %s\nlistening on %s\n", invite, address_format(&address, text));
    fflush(stdout);
}

static bool reload(void *context, struct buf *report)
{
    struct server *server = context;
    return reloader_run(&server->reloader, server->host, server->web, report);
}

static void on_new_keys(void *context)
{
    struct server *server = context;
    server->has_new_keys = true;
    uv_stop(&server->loop);
}

static bool open_ways_in(struct server *server, struct failure *failure)
{
    const struct config *config = server->config;
    if (config->host.ssh &&
        !(server->ssh = ssh_server_start(server->host, config->ssh_guests, failure)))
        return false;
    if (!config->host.local)
        server->gateway = start_gateway(server->host, server->web, config, failure);
    return config->host.local || server->gateway;
}

static void close_ways_in(struct server *server, const char *farewell)
{
    if (server->gateway)
        gateway_stop(server->gateway);
    if (server->ssh)
        ssh_server_stop(server->ssh, farewell);
    server->gateway = NULL;
    server->ssh = NULL;
}

/* The port, the router and the tunnel stay as they are, so links keep their address. */
static bool run_loop(struct server *server, struct failure *failure)
{
    for (;;) {
        if (!sharing_is_pending(server->sharing))
            invitation_show(server->host);
        server->has_new_keys = false;
        uv_run(&server->loop, UV_RUN_DEFAULT);
        if (server->was_signalled || !server->has_new_keys)
            break;
        close_ways_in(server, "The host has replaced this server's key. Your game is saved: ask "
                              "them for your new ssh line.");
        if (!store_flush(host_store(server->host), failure) || !open_ways_in(server, failure))
            return false;
    }
    log_info("stopping");
    return true;
}

/* Until the loop is stopped. */
static bool serve(struct server *server, struct failure *failure)
{
    const struct config *config = server->config;
    const char *folder = config->host.state_folder;
    if ((config->web_port != WEB_NO_PORT || config->host.browser) &&
        !(server->web = start_web(server->host, config, failure)))
        return false;

    char invite[INVITE_TEXT_BYTES_MAX];
    struct invite parts = host_invite(server->host);
    invite_format(&parts, invite);
    char *invite_path = path_join(folder, "invite");
    bool is_well =
        open_ways_in(server, failure) &&
        (!config->host.local || file_write(invite_path, invite, strlen(invite), 0600, failure));
    if (is_well) {
        if (!config->host.local)
            hosted_add(folder);
        say_ready(server->host, server->web, invite);
        if (!config->host.local)
            systemd_say_ready();
        is_well = run_loop(server, failure);
        hosted_remove(folder);
    }

    if (config->host.local)
        unlink(invite_path);
    free(invite_path);
    close_ways_in(server, "The server is shutting down. Your game is saved. Run the same ssh line "
                          "again once it is back.");
    host_publish_to(server->host, NULL, NULL);
    if (server->web)
        web_stop(server->web);
    return is_well;
}

static int run(struct server *server, struct catalogue *catalogue)
{
    const struct config *config = server->config;
    uv_loop_t *loop = &server->loop;
    if (uv_loop_init(loop) < 0) {
        log_error("out of file descriptors; raise the limit with ulimit -n");
        return EXIT_FAILURE;
    }
    uv_signal_t signals[COUNT_OF(stop_signals)];
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        watch_signal(loop, &signals[i], stop_signals[i]);

    struct failure failure;
    bool is_new = !store_exists(config->host.state_folder);
    struct host *host = server->host = host_start(loop, &config->host, catalogue, &failure);
    /* This is how a host sees that they have mistyped the folder of a server that has players. */
    if (host && is_new)
        log_info("%s held no database, so this is a new server, with no players or scores yet",
                 config->host.state_folder);
    if (host) {
        host_set_owner(host, &(struct host_owner){reload, on_new_keys, server});
        server->sharing = sharing_start(host, &config->host, invitation_show, &failure);
    }
    bool is_well = server->sharing && serve(server, &failure);
    if (!is_well)
        config_report(config, "mischief-server", &failure);
    if (host)
        is_well &= host_stop(host);
    if (server->sharing)
        sharing_stop(server->sharing);

    /* A second signal stops the loop again, and must not cut the goodbyes short. */
    while (uv_run(loop, UV_RUN_DEFAULT))
        continue;
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        uv_close((uv_handle_t *)&signals[i], NULL);
    uv_run(loop, UV_RUN_DEFAULT);
    uv_loop_close(loop);
    return is_well ? EXIT_SUCCESS : EXIT_FAILURE;
}

static bool read_campaigns(struct catalogue *catalogue, const struct config *config)
{
    struct buf problems = {0};
    bool is_sound = campaigns_add_all(catalogue, config, &problems);
    fputs(buf_text(&problems), stderr);
    buf_free(&problems);
    return is_sound;
}

int serve_main(int argc, char **argv)
{
    struct config config;
    struct catalogue catalogue = {0};
    struct server server = {.config = &config,
                            .reloader = {.argc = argc, .argv = argv, .started = &config}};
    int status = config_from_command_line(&config, argc, argv);
    if (status == OPTIONS_PARSED) {
        if (config.debug)
            log_start_debugging();
        raise_descriptor_limit();
        status = read_campaigns(&catalogue, &config) ? run(&server, &catalogue) : EXIT_FAILURE;
    }
    reloader_free(&server.reloader);
    catalogue_free(&catalogue);
    config_free(&config);
    return status;
}
