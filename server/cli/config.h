/* The server's settings: its defaults, then a JSON file, then the command line. One table of
 * options serves all three, so every flag has a key: its name in camelCase. */
#pragma once

#include "common/base/buf.h"
#include "common/os/options.h"
#include "server/content/content.h"
#include "server/host/host.h"
#include "server/web/web.h"

enum { CONFIG_KEY_BYTES = 32 };

/* A setting that the file gave, and no flag overrode. */
struct config_origin {
    const struct option_def *row; /* Only while the config is being read. */
    const char *flag;             /* Without the dashes. */
    char key[CONFIG_KEY_BYTES];
    int line;
    const char *text; /* The value that the file gave, where it is text, */
    int number;       /* or a number. */
};

/* A setting as it was given, for comparing. */
struct config_value {
    char key[CONFIG_KEY_BYTES];
    const char *text;
};

struct config {
    struct host_options host;
    int web_port; /* Or WEB_NO_PORT. */
    int ssh_guests;
    const char *certificate; /* These two are files, or both null. */
    const char *certificate_key;
    option_list trusted_proxies;
    bool rate_limits;
    bool debug;
    option_list campaigns;
    const char *mod_folder;
    struct map_options map;
    const char *file; /* Or null. */
    VEC(struct config_origin) origins;
    VEC(struct config_value) values; /* Of every setting, always in the same order. */
    struct buf overridden;           /* The keys of the file that flags overrode, between commas. */
    bool is_state_named;             /* Rather than left to the default. */
    VEC(char *) texts;               /* What the text above points into, where not into argv. */
};

/* Returns OPTIONS_PARSED, or the status to exit with. Free the config either way. */
int config_from_command_line(struct config *config, int argc, char **argv);
/* The same, for a command line that was good once, and whose file may have changed. */
bool config_read_again(struct config *config, int argc, char **argv, struct failure *failure);
/* For `admin`, which needs only to find the state folder. `path` and `folder` may be null. */
bool config_from_file(struct config *config, const char *path, const char *folder, bool local,
                      struct failure *failure);
/* The modules name settings by their flags. This appends `text`, but names each setting that came
 * from the file by its key and place: `--port` becomes `"port" (server.json, line 3)`. */
void config_name_settings(const struct config *config, const char *text, struct buf *out);
/* failure_report(), with settings named so. */
int config_report(const struct config *config, const char *program, const struct failure *failure);
void config_free(struct config *config);

/* The rows of --data and the MAP OPTIONS, with their terminator. */
struct content_option_rows {
    struct option_def at[5];
};

struct content_option_rows config_content_rows(const char **mod_folder, struct map_options *map);
/* What the rows themselves cannot check. */
bool config_check_map(const struct map_options *map, struct failure *failure);
