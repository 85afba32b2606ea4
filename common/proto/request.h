/* What a client says (docs/developers/protocol.md), to and from JSON. A request owns no memory. */
#pragma once

#include "common/base/buf.h"
#include "common/base/failure.h"
#include "common/model/command.h"
#include "common/model/lobby.h"
#include "common/model/look.h"
#include "common/model/score.h"
#include "common/text/pass.h"

enum { KEY_HEX_DIGITS = 64, KEY_HEX_BYTES = KEY_HEX_DIGITS + 1 };

/* Each with the member of the union that it uses. */
enum request_type {
    REQUEST_HELLO, /* hello */
    REQUEST_LOBBY,
    REQUEST_NEW,  /* options */
    REQUEST_JOIN, /* join */
    REQUEST_LEAVE,
    REQUEST_ACT, /* act */
    REQUEST_SYNC,
    REQUEST_WATCH,  /* player */
    REQUEST_LOOK,   /* look */
    REQUEST_SAY,    /* text */
    REQUEST_SCORES, /* query */
    REQUEST_PING,
    REQUEST_LINK,
    REQUEST_REMOVE, /* player */
    REQUEST_ADMIT,  /* player */
    REQUEST_REPLAY, /* replay */
    REQUEST_WHOSE,  /* invite */
    REQUEST_PASS,   /* pass */
    REQUEST_RECAP,
    REQUEST_ABANDON, /* run */
    REQUEST_LEAGUE,  /* league */
    REQUEST_MEMBER,  /* From another server, whose further lines are for the league. */
    REQUEST_TYPE_COUNT
};

struct request_hello {
    char name[NAME_BYTES];   /* Once read, it has passed name_check(). */
    char key[KEY_HEX_BYTES]; /* Once read, 64 hex digits in lower case. */
    char invite[LINE_BYTES]; /* The code, unchecked, or "". */
    bool link;               /* It asks only for a link, and leaves any other login alone. */
    bool aside;              /* It will ask only for `pass`, and leaves any other login alone. */
    bool takes_pass;         /* The client can ask its player for a pass. */
    bool short_packs;        /* The client reads what view_diff_shorten_pack() leaves. */
    bool short_maps;         /* Likewise view_diff_shorten_map(). */
    char pass[PASS_BYTES];   /* Once read, in its plain form; or "". */
};

struct request_pass {
    char held[PASS_BYTES]; /* The one that this device knows. Once read, plain; or "". */
    bool replace;
};

struct request_league {
    bool has_choice; /* Without one, it only asks. */
    bool opts_out;
};

struct request_join {
    char player[NAME_BYTES]; /* Or, where that is "", `run`. */
    int64_t run;
    char kit[WORD_BYTES];
};

struct request_act {
    int64_t seq; /* Any number: whether it is the right one is for the server to say. */
    struct command command;
};

struct request_replay {
    int64_t score;
    int chunk;
};

struct request {
    enum request_type type;
    union {
        struct request_hello hello;
        struct run_options options; /* Once read, any seed passes str_to_u64(). */
        struct request_join join;
        struct request_act act;
        char player[NAME_BYTES];
        struct look_query look;
        char text[CHAT_BYTES]; /* Once read, clean and trimmed; so it may be "". */
        struct score_query query;
        struct request_replay replay;
        struct request_pass pass;
        struct request_league league;
        int64_t run;
        char invite[LINE_BYTES]; /* The code, unchecked. */
    };
};

/* Why a line was refused: the makings of an `error`. */
struct request_fault {
    const char *code;    /* "bad_message", "bad_version", "bad_name", "bad_pass" or "too_long". */
    char re[WORD_BYTES]; /* The line's type, or "" if it has none. */
    struct failure failure;
};

/* The wire's `t`. */
const char *request_name(enum request_type type);

/* Checks types, ranges and limits, and cleans all text. `line` has no line feed. */
bool request_read(const char *line, size_t size, struct request *request,
                  struct request_fault *fault);

/* Appends one line, with its line feed. */
void request_write(struct buf *out, const struct request *request);
