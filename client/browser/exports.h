/* What the WebAssembly module offers the page: its exports, which page/core.js calls. The page
 * frees what it passes in, unless a function says otherwise. */
#pragma once

#include "client/browser/page.h"
#include "common/text/json.h"

struct canvas_cell;
struct client;

/* Zeroed. The module exports free() too. */
void *EXPORT(client_allocate)(size_t size);
/* Adds a node to the end of `parent`, if there is one. It keeps `key` and `text`. */
struct json_node *EXPORT(json_node_add)(struct json_node *parent, char *key, enum json_type type,
                                        double number, char *text);

/* Starts to connect. `options` is the JSON of `Options` in page/core.js. Null, after page_exit(),
 * if they will not do. A client lasts as long as its page. */
struct client *EXPORT(client_new)(const char *options);

/* As their namesakes in client/session/driver.h and client/core/core.h. */
void EXPORT(client_connected)(struct client *client);
void EXPORT(client_lost)(struct client *client, const char *reason);
/* Whole lines, each with its line feed. */
void EXPORT(client_receive)(struct client *client, const char *lines);
void EXPORT(client_wake)(struct client *client);
void EXPORT(client_repaint)(struct client *client);
void EXPORT(client_inflated)(struct client *client, int job, const char *bytes, size_t size);

/* As their namesakes in client/core/core.h. The page frees what the first returns. */
char *EXPORT(client_save_acts)(const struct client *client);
void EXPORT(client_restore_acts)(struct client *client, const char *text);

/* Of a character, of a key's name in the settings, or of one of the names in input.c; or 0. */
int EXPORT(client_key_code)(const char *name);
/* The rest say where the pointer is, as in `struct key`. */
void EXPORT(client_key)(struct client *client, int code, int x, int y, bool is_low);
void EXPORT(client_set_touch)(struct client *client, bool touch);
void EXPORT(client_type)(struct client *client, const char *text, bool pasted);

/* What the page is to show. Every member has 32 bits, and page/core.js reads them in this order. */
struct client_frame {
    int32_t painted;    /* The rest but `wake_in_ms` and `bell` changes only when this is true. */
    int32_t wake_in_ms; /* Until the next update, or negative. */
    int32_t bell;
    const struct canvas_cell *cells;
    int32_t caret_x; /* Negative for none. */
    int32_t caret_y;
    const char *controls; /* The JSON of `Controls` in page/core.js. */
};

/* Call it after each of the above, and when the size changes. The frame lasts until the next. */
const struct client_frame *EXPORT(client_update)(struct client *client, int columns, int rows);

/* The smallest screen on which the game can be played. */
int EXPORT(client_columns_min)(void);
int EXPORT(client_rows_min)(void);

/* How a cell's style looks: colours as 0xRRGGBB, and 1 for bold plus 2 for underlined. */
int EXPORT(client_foreground)(const struct client *client, unsigned style);
int EXPORT(client_background)(const struct client *client, unsigned style);
int EXPORT(client_emphasis)(unsigned style);
