#include "server/cli/config.h"

#include <string.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/path.h"
#include "common/text/utf8.h"
#include "server/cli/config_file.h"
#include "server/content/maps/wall_ids.h"
#include "server/sharing/sharing.h"
#include "server/ssh/ssh_server.h"
#include "server/store/daily.h"
#include "server/store/store.h"

enum { DISK_BUDGET_MIB_DEFAULT = 1024 };
enum { PORT_MAX = 65535, LIMIT_MAX = 1000000, NAME_LENGTH_MAX = 60, MOTD_LENGTH_MAX = 1000 };

/* A config while it is being read, with the table that points into it. */
struct reading {
    const char *file;
    const char *daily_turn;
    int browser;
    int ssh;
    int rate_limits;
    int log_level;
    struct content_option_rows content;
    struct option_def options[48];
};

enum { SWITCH_ON, SWITCH_OFF };
enum { LEVEL_INFO, LEVEL_DEBUG };

struct content_option_rows config_content_rows(const char **mod_folder, struct map_options *map)
{
    return (struct content_option_rows){{
        {"data", "DIR", "Add to or override the monsters and items", .text = mod_folder},
        {"width", "N", "The width of a *.data map that is all on one line", .number = &map->width,
         .low = 1, .high = MAP_SIDE_MAX},
        {"walls", "ID,ID-ID", "Which tiles of a Tiled layer are walls", .text = &map->walls},
        {"skip-unknown", NULL, "Only warn of unknown entity types and cell codes",
         .flag = &map->skip_unknown},
    }};
}

bool config_check_map(const struct map_options *map, struct failure *failure)
{
    struct wall_ids walls;
    return !map->walls || wall_ids_read(&walls, map->walls, failure);
}

static void begin(struct reading *reading, struct config *config)
{
    static const char *const switches[] = {"on", "off", NULL};
    static const char *const levels[] = {"info", "debug", NULL};
    *config = (struct config){.host = {.port = DEFAULT_PORT,
                                       .share_lease_s = SHARING_LEASE_S_DEFAULT,
                                       .name = "Mischief",
                                       .limits = host_default_limits,
                                       .replays_best = STORE_REPLAYS_BEST_DEFAULT,
                                       .replays_latest = STORE_REPLAYS_LATEST_DEFAULT,
                                       .disk_budget_mib = DISK_BUDGET_MIB_DEFAULT},
                              .web_port = WEB_NO_PORT,
                              .ssh_guests = SSH_GUESTS_DEFAULT};
    struct host_options *host = &config->host;
    struct host_limits *limits = &host->limits;
    *reading = (struct reading){
        .content = config_content_rows(&config->mod_folder, &config->map),
        .options = {
            {"config", "FILE", "Read settings from a JSON file; flags override it",
             .text = &reading->file},
            {"state", "DIR", "Where the database lives (default: $XDG_STATE_HOME/mischief)",
             .text = &host->state_folder},
            {"listen", "ADDR", "Listen on one IPv4 or IPv6 address (default: all)",
             .text = &host->listen},
            {"port", "N", "The game's port (default: 7313; 0 picks a free one)",
             .number = &host->port, .high = PORT_MAX},
            {"web-port", "N", "Serve the leaderboard on this port (default: off)",
             .number = &config->web_port, .high = PORT_MAX},
            {"share", NULL, "Ask the router to let in friends from outside", .flag = &host->share},
            {"share-lease", "SECONDS", "How long the router's port outlasts a crash (default: 300)",
             .number = &host->share_lease_s, .low = SHARING_LEASE_S_MIN,
             .high = SHARING_LEASE_S_MAX},
            {"tunnel", "'COMMAND {port}'", "Run a tunnel, and put its https:// address in the link",
             .text = &host->tunnel},
            {"public-address", "ADDRESS", "HOST[:PORT] for invites, or https://HOST for links",
             .text = &host->public_address},
            {"browser", NULL, "Let friends play in a browser (default: on)",
             .number = &reading->browser, .choices = switches},
            {"ssh", NULL, "Let friends play over SSH (default: on)", .number = &reading->ssh,
             .choices = switches},
            {"ssh-guests", "N", "How many may at one time (default: 32; 0 is no limit)",
             .number = &config->ssh_guests, .high = LIMIT_MAX},
            {"certificate", "FILE", "For HTTPS, in PEM; reloaded when it changes",
             .text = &config->certificate},
            {"certificate-key", "FILE", "Its private key", .text = &config->certificate_key},
            {"trusted-proxy", "ADDR[/BITS]", "Believe its X-Forwarded-For; may be repeated",
             .list = &config->trusted_proxies},
            {"open", NULL, "Let new players in without an invite", .flag = &host->open},
            {"name", "TEXT", "What the server is called", .text = &host->name},
            {"motd", "TEXT", "A message of the day, shown at login", .text = &host->motd},
            {"campaign", "PATH", "Offer a designed campaign; may be repeated",
             .list = &config->campaigns},
            {.include = reading->content.at},
            {"rate-limits", NULL, "Off lifts the next six limits, for benchmarks",
             .number = &reading->rate_limits, .choices = switches},
            {"actions-per-second", "N", "For a connection (default: 100; 0 is no limit)",
             .number = &limits->actions_per_second, .high = LIMIT_MAX},
            {"requests-per-second", "N", "Of other kinds, for a connection (default: 200)",
             .number = &limits->requests_per_second, .high = LIMIT_MAX},
            {"chat-lines-per-second", "N", "For a connection (default: 5)",
             .number = &limits->chat_lines_per_second, .high = LIMIT_MAX},
            {"connections-per-address", "N", "At one time (default: 64)",
             .number = &limits->connections_per_address, .high = LIMIT_MAX},
            {"new-names-per-hour", "N", "From one address (default: 20)",
             .number = &limits->new_names_per_hour, .high = LIMIT_MAX},
            {"new-characters-per-minute", "N", "For a player, after ten at once (default: 15)",
             .number = &limits->new_characters_per_minute, .high = LIMIT_MAX},
            {"league", "INVITE", "Send ranked runs to a league, and show its board",
             .text = &host->league},
            {"daily-turn", "HH:MM[+ZONE]", "When the daily tower changes (default: 00:00, in UTC)",
             .text = &reading->daily_turn},
            {"replays-best", "N", "Keep replays of each board's N best scores (default: 100)",
             .number = &host->replays_best, .high = LIMIT_MAX},
            {"replays-latest", "N", "And of the N latest (default: 200)",
             .number = &host->replays_latest, .high = LIMIT_MAX},
            {"disk-budget", "MIB", "For unfinished runs and replays (default: 1024; 0 is none)",
             .number = &host->disk_budget_mib, .high = LIMIT_MAX},
            {"log-level", NULL, "Debug also logs how monsters choose what to do",
             .number = &reading->log_level, .choices = levels},
            {"local", NULL, "Be the private server behind `mischief --local`",
             .flag = &host->local},
        }};
}

static char *keep(struct config *config, char *text)
{
    *VEC_PUSH(&config->texts) = text;
    return text;
}

static bool choose_state_folder(struct config *config, struct failure *failure)
{
    struct host_options *host = &config->host;
    config->is_state_named = host->state_folder != NULL;
    if (!host->state_folder)
        host->state_folder =
            keep(config, path_xdg(XDG_STATE, host->local ? "mischief-local" : "mischief", failure));
    return host->state_folder &&
           (*host->state_folder || FAIL(failure, "--state needs a folder, and is empty"));
}

/* Names are not looked up, since the server contacts nobody unasked. */
static bool check_listen(struct config *config, struct failure *failure)
{
    const char *text = config->host.listen;
    if (!text)
        return true;
    char *number = keep(config, str_clone(str_equal(text, "localhost") ? "127.0.0.1" : text));
    size_t length = strlen(number);
    if (number[0] == '[' && number[length - 1] == ']') {
        number[length - 1] = '\0';
        number++;
    }
    config->host.listen = number;
    struct in6_addr bytes;
    return uv_inet_pton(AF_INET, number, &bytes) == 0 ||
           uv_inet_pton(AF_INET6, number, &bytes) == 0 ||
           FAIL(failure,
                "--listen takes an address in numbers, such as 192.168.1.5 or ::1, not '%s'; the "
                "port is a setting of its own",
                text);
}

static bool check_texts(struct config *config, struct failure *failure)
{
    struct host_options *host = &config->host;
    char *name = keep(config, str_clone(host->name));
    utf8_clean(name);
    if (!*name || !str_equal(name, host->name) || utf8_length(name) > NAME_LENGTH_MAX)
        return FAIL(failure, "--name must be one line of 1 to %d plain characters",
                    NAME_LENGTH_MAX);
    if (host->motd) {
        char *motd = keep(config, str_clone(host->motd));
        utf8_clean_lines(motd);
        host->motd = motd;
        if (utf8_length(motd) > MOTD_LENGTH_MAX)
            return FAIL(failure, "--motd has more than %d characters; shorten it", MOTD_LENGTH_MAX);
    }
    return true;
}

/* One with a scheme is a proxy's or a tunnel's, which only links can lead to. */
static bool check_public_address(struct host_options *host, struct failure *failure)
{
    const char *text = host->public_address;
    if (!text)
        return true;
    if (strstr(text, "://")) {
        host->link_origin = text;
        host->public_address = NULL;
    }
    struct origin origin;
    if (host->link_origin ? origin_parse(text, &origin, failure)
                          : address_parse(text, 1, &origin.address, failure))
        return true;
    failure_prefix(failure, "--public-address");
    return false;
}

static bool check_https(struct config *config, struct failure *failure)
{
    if (config->certificate && !config->certificate_key)
        return FAIL(failure, "--certificate needs its key too; give --certificate-key");
    if (!config->certificate && config->certificate_key)
        return FAIL(failure, "--certificate-key needs its certificate too; give --certificate");
    config->host.has_certificate = config->certificate != NULL;
    VEC_EACH (const char *, text, &config->trusted_proxies)
        if (!network_parse(*text, VEC_PUSH(&config->host.trusted_proxies)))
            return FAIL(failure,
                        "--trusted-proxy takes an address in numbers, such as 127.0.0.1 or "
                        "172.17.0.0/16, not '%s'",
                        *text);
    return true;
}

static bool check_league(const struct host_options *host, const struct reading *reading,
                         struct failure *failure)
{
    if (!host->league)
        return true;
    if (reading->daily_turn)
        return FAIL(failure,
                    "--daily-turn is the league's to set; leave it out, or leave out --league");
    if (invite_parse(host->league, &(struct invite){0}, failure))
        return true;
    failure_prefix(failure, "--league");
    return false;
}

static bool check_daily_turn(struct host_options *host, const char *text, struct failure *failure)
{
    return !text || daily_read_turn(text, &host->daily_turn_s) ||
           FAIL(failure,
                "--daily-turn takes a time in UTC, such as 04:00, or one with a zone, such as "
                "00:00+10:00, not '%s'",
                text);
}

static void conclude(struct config *config, const struct reading *reading)
{
    struct host_options *host = &config->host;
    config->debug = reading->log_level == LEVEL_DEBUG;
    host->browser = reading->browser == SWITCH_ON && !host->local;
    host->ssh = reading->ssh == SWITCH_ON && !host->local;
    config->rate_limits = reading->rate_limits == SWITCH_ON && !host->local;
    if (!config->rate_limits)
        host->limits = (struct host_limits){0};
    if (host->local) {
        host->listen = "127.0.0.1";
        host->port = 0;
        host->open = true;
    }
}

/* On a copy of the arguments, since parsing reorders them. */
static int parse(const struct usage *usage, int argc, char **argv)
{
    char **copy = mem_clone(argv, ((size_t)argc + 1) * sizeof *argv);
    struct operands stray;
    int status = options_parse(usage, argc, copy, &stray);
    if (status == OPTIONS_PARSED && stray.count)
        status = options_refuse(usage,
                                "unexpected argument '%s'; the subcommands are `admin`, "
                                "`check` and `verify`, and come before any option",
                                stray.at[0]);
    free(copy);
    return status;
}

static bool read_file(struct config *config, const struct reading *reading, const char *path,
                      struct failure *failure)
{
    /* From the second row, since a file cannot name another. */
    return config_file_read(path, reading->options + 1, config, failure);
}

static struct usage usage_of(const struct reading *reading, int argc)
{
    return (struct usage){
        .command = "mischief-server",
        .synopsis = "[OPTION]...\n"
                    "       mischief-server check PATH [OPTION]...\n"
                    "       mischief-server verify FILE [OPTION]...\n"
                    "       mischief-server admin COMMAND [ARGUMENT]...",
        .about = "Hosts Mischief, a co-op roguelike. It prints an invite to give to your friends.",
        .epilogue = "In a configuration file, an option's key is its name in camelCase.\n"
                    "`check`, `verify` and `admin` have a --help of their own.",
        .options = reading->options,
        .operands_max = argc};
}

/* Once the file and the flags have been read. Each failure begins with the flag at fault. */
static bool finish(struct config *config, const struct reading *reading, struct failure *failure)
{
    config_file_forget_overridden(config);
    config_file_list_values(reading->options, config);
    conclude(config, reading);
    return check_listen(config, failure) && check_texts(config, failure) &&
           check_public_address(&config->host, failure) && check_https(config, failure) &&
           sharing_check(&config->host, failure) && config_check_map(&config->map, failure) &&
           check_league(&config->host, reading, failure) &&
           check_daily_turn(&config->host, reading->daily_turn, failure) &&
           choose_state_folder(config, failure);
}

/* Starts afresh with the file that the flags named, if any, and then has them override it. */
static bool read_under_flags(struct config *config, struct reading *reading, int argc, char **argv,
                             struct failure *failure)
{
    const char *file = reading->file;
    if (!file)
        return true;
    config_free(config);
    begin(reading, config);
    if (!read_file(config, reading, file, failure))
        return false;
    struct usage usage = usage_of(reading, argc);
    parse(&usage, argc, argv);
    return true;
}

int config_from_command_line(struct config *config, int argc, char **argv)
{
    struct reading reading;
    begin(&reading, config);
    struct usage usage = usage_of(&reading, argc);
    int status = parse(&usage, argc, argv);
    if (status != OPTIONS_PARSED)
        return status;
    struct failure failure;
    if (!read_under_flags(config, &reading, argc, argv, &failure))
        return failure_report(usage.command, &failure);
    if (finish(config, &reading, &failure))
        return OPTIONS_PARSED;
    return config_file_origin(config, failure.text) ? config_report(config, usage.command, &failure)
                                                    : options_refuse(&usage, "%s", failure.text);
}

bool config_read_again(struct config *config, int argc, char **argv, struct failure *failure)
{
    struct reading reading;
    begin(&reading, config);
    struct usage usage = usage_of(&reading, argc);
    parse(&usage, argc, argv);
    return read_under_flags(config, &reading, argc, argv, failure) &&
           finish(config, &reading, failure);
}

bool config_from_file(struct config *config, const char *path, const char *folder, bool local,
                      struct failure *failure)
{
    struct reading reading;
    begin(&reading, config);
    if (path && !read_file(config, &reading, path, failure))
        return false;
    config->host.local |= local;
    if (folder)
        config->host.state_folder = folder;
    config_file_forget_overridden(config);
    return choose_state_folder(config, failure);
}

void config_free(struct config *config)
{
    VEC_EACH (char *, text, &config->texts)
        free(*text);
    VEC_FREE(&config->texts);
    VEC_FREE(&config->campaigns);
    VEC_FREE(&config->trusted_proxies);
    VEC_FREE(&config->host.trusted_proxies);
    VEC_FREE(&config->origins);
    VEC_FREE(&config->values);
    buf_free(&config->overridden);
}
