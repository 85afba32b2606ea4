/* One function for each parser of untrusted bytes. Each takes any bytes, which a NUL follows, and
 * asserts what must hold of whatever it accepts. */
#pragma once

#include <assert.h>

#include "common/base/buf.h"

struct fuzz_target {
    const char *name; /* Also that of its folder in corpus/. */
    void (*run)(const struct buf *input);
};

/* Up to a null name. */
extern const struct fuzz_target fuzz_targets[];

/* wire.c */
void fuzz_request(const struct buf *input);
void fuzz_reply(const struct buf *input);
void fuzz_invite(const struct buf *input);
void fuzz_pass(const struct buf *input);
void fuzz_keys(const struct buf *input);
/* The unanswered actions that a browser keeps over a reload. */
void fuzz_saved_acts(const struct buf *input);
/* What a tunnel's program prints, and the command that runs it. */
void fuzz_tunnel(const struct buf *input);

/* files.c */
void fuzz_json(const struct buf *input);
/* Scores to import. It is two targets, so that JSON's seeds do not crowd out those of CSV and
 * tables.
 */
void fuzz_highscores(const struct buf *input);
/* The player's settings and the server's, which share their reading of JSON. */
void fuzz_settings(const struct buf *input);
/* The server's settings as a reload reads them: under a command line, and with every check. */
void fuzz_reload(const struct buf *input);

/* game.c */
void fuzz_content(const struct buf *input);
/* These two read one map alone, which is many times quicker, and play only a few of them. */
void fuzz_tiled_map(const struct buf *input);
void fuzz_sheet_map(const struct buf *input);
void fuzz_snapshot(const struct buf *input);
void fuzz_journal(const struct buf *input);

/* league.c */
void fuzz_run_file(const struct buf *input);
/* The lines of a member's call, both ways. */
void fuzz_league(const struct buf *input);

/* port.c */
void fuzz_first_bytes(const struct buf *input);
void fuzz_http(const struct buf *input);
/* The query string of a web page. */
void fuzz_query(const struct buf *input);
void fuzz_websocket(const struct buf *input);

/* screen.c */
void fuzz_screen(const struct buf *input);
