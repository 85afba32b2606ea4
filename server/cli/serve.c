#include "server/cli/serve.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/file.h"
#include "common/os/log.h"
#include "common/os/path.h"
#include "server/cli/campaigns.h"
#include "server/cli/invitation.h"
#include "server/gateway/gateway.h"
#include "server/sharing/sharing.h"
#include "server/ssh/ssh_server.h"
#include "server/store/store.h"
#include "server/web/web.h"

/* The browser client, which client/browser builds. */
extern const struct embedded_file page_files[];

static const int stop_signals[] = {SIGTERM, SIGINT, SIGHUP};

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
                                      .is_open = config->host.open,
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

/* Until the loop is stopped. */
static bool serve(uv_loop_t *loop, struct host *host, const struct sharing *sharing,
                  const struct config *config, struct failure *failure)
{
    struct web *web = NULL;
    if ((config->web_port != WEB_NO_PORT || config->host.browser) &&
        !(web = start_web(host, config, failure)))
        return false;
    struct gateway *gateway = config->host.local ? NULL : start_gateway(host, web, config, failure);

    char invite[INVITE_TEXT_BYTES_MAX];
    struct invite parts = host_invite(host);
    invite_format(&parts, invite);
    char *invite_path = path_join(config->host.state_folder, "invite");
    bool is_ready = config->host.local
                        ? file_write(invite_path, invite, strlen(invite), 0600, failure)
                        : gateway != NULL;
    if (is_ready) {
        say_ready(host, web, invite);
        if (!sharing_is_pending(sharing))
            invitation_show(host);
        uv_run(loop, UV_RUN_DEFAULT);
        log_info("stopping");
    }

    if (config->host.local)
        unlink(invite_path);
    free(invite_path);
    if (gateway)
        gateway_stop(gateway);
    host_publish_to(host, NULL, NULL);
    if (web)
        web_stop(web);
    return is_ready;
}

static int run(const struct config *config, struct catalogue *catalogue)
{
    uv_loop_t loop;
    if (uv_loop_init(&loop) < 0) {
        log_error("out of file descriptors; raise the limit with ulimit -n");
        return EXIT_FAILURE;
    }
    uv_signal_t signals[COUNT_OF(stop_signals)];
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        watch_signal(&loop, &signals[i], stop_signals[i]);

    struct failure failure;
    bool is_new = !store_exists(config->host.state_folder);
    struct host *host = host_start(&loop, &config->host, catalogue, &failure);
    /* This is how a host sees that they have mistyped the folder of a server that has players. */
    if (host && is_new)
        log_info("%s held no database, so this is a new server, with no players or scores yet",
                 config->host.state_folder);
    struct sharing *sharing =
        host ? sharing_start(host, &config->host, invitation_show, &failure) : NULL;
    struct ssh_server *ssh =
        sharing && config->host.ssh ? ssh_server_start(host, config->ssh_guests, &failure) : NULL;
    bool is_well =
        sharing && (ssh || !config->host.ssh) && serve(&loop, host, sharing, config, &failure);
    if (!is_well)
        config_report(config, "mischief-server", &failure);
    if (ssh)
        ssh_server_stop(ssh);
    if (host)
        is_well &= host_stop(host);
    if (sharing)
        sharing_stop(sharing);

    /* A second signal stops the loop again, and must not cut the goodbyes short. */
    while (uv_run(&loop, UV_RUN_DEFAULT))
        continue;
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        uv_close((uv_handle_t *)&signals[i], NULL);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return is_well ? EXIT_SUCCESS : EXIT_FAILURE;
}

int serve_main(int argc, char **argv)
{
    struct config config;
    struct catalogue catalogue = {0};
    int status = config_from_command_line(&config, argc, argv);
    if (status == OPTIONS_PARSED) {
        if (config.debug)
            log_start_debugging();
        raise_descriptor_limit();
        status = campaigns_add_all(&catalogue, &config) ? run(&config, &catalogue) : EXIT_FAILURE;
    }
    catalogue_free(&catalogue);
    config_free(&config);
    return status;
}
