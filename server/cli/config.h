/* The server's settings: its defaults, then a JSON file, then the command line. One table of
 * options serves all three, so every flag has a key: its name in camelCase. */
#pragma once

#include "common/os/options.h"
#include "server/content/content.h"
#include "server/host/host.h"

enum { CONFIG_WEB_OFF = -1 };

struct config {
    struct host_options host;
    int web_port;
    bool rate_limits;
    bool debug;
    option_list campaigns;
    const char *mod_folder;
    struct map_options map;
    VEC(char *) texts; /* What the text above points into, where not into argv. */
};

/* Returns OPTIONS_PARSED, or the status to exit with. Free the config either way. */
int config_from_command_line(struct config *config, int argc, char **argv);
/* For `admin`, which needs only to find the state folder. `path` and `folder` may be null. */
bool config_from_file(struct config *config, const char *path, const char *folder, bool local,
                      struct failure *failure);
void config_free(struct config *config);

/* The rows of --data and the MAP OPTIONS, with their terminator. */
struct content_option_rows {
    struct option_def at[5];
};

struct content_option_rows config_content_rows(const char **mod_folder, struct map_options *map);
/* What the rows themselves cannot check. */
bool config_check_map(const struct map_options *map, struct failure *failure);
