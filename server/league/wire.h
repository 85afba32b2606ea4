/* What a member and its league say to each other (docs/developers/league-internals.md): JSON lines,
 * in the game's TLS on the game's port. The member waits for each answer before it asks again. */
#pragma once

#include "common/base/buf.h"
#include "common/base/failure.h"
#include "common/net/invite.h"
#include "server/store/league/board.h"
#include "server/store/league/days.h"

enum {
    WIRE_VERSION = 1,
    WIRE_RUN_BYTES_MAX = 1 << 20, /* About 160,000 inputs. */
    WIRE_TEXT_BYTES = 512,
};

enum wire_request_type { WIRE_HELLO, WIRE_ASK_CHANGES, WIRE_RUN_PIECE };

struct wire_hello {
    struct digest key;
    struct digest was; /* The hash of the last key that was welcomed, or zeroed. */
    char invite[INVITE_CODE_BYTES];
    char name[NAME_BYTES]; /* Once read, clean and not empty. */
};

struct wire_request {
    enum wire_request_type type;
    struct wire_hello hello;
    struct store_cursor after;
    struct buf piece; /* The reader's caller frees it. */
    bool has_more;    /* Pieces follow. */
};

enum wire_reply_type { WIRE_OTHER, WIRE_WELCOME, WIRE_CHANGES, WIRE_VERDICT, WIRE_ERROR };

struct wire_welcome {
    char league[NAME_BYTES];
    char member[NAME_BYTES]; /* What the league calls this member. */
    int turn_s;
    struct store_day_seed days[STORE_LEAGUE_DAYS];
};

enum verdict_kind {
    VERDICT_LATER, /* Nothing is decided: send it again. */
    VERDICT_COUNTED,
    VERDICT_KNOWN, /* It was counted before. */
    VERDICT_REFUSED,
    VERDICT_KIND_COUNT
};

struct verdict {
    enum verdict_kind kind;
    char reason[WIRE_TEXT_BYTES];
};

struct wire_reply {
    enum wire_reply_type type;
    struct wire_welcome welcome;
    struct store_changes changes; /* The reader's caller frees it. */
    struct verdict verdict;
    char error[WIRE_TEXT_BYTES];
};

/* The writers append whole lines. The first also asks the game's port for the league, and the third
 * cuts a file into pieces that fit the port's limit on a line. */
void wire_write_hello(struct buf *out, const struct wire_hello *hello);
void wire_write_ask_changes(struct buf *out, struct store_cursor after);
void wire_write_run(struct buf *out, const struct buf *file);

void wire_write_welcome(struct buf *out, const struct wire_welcome *welcome);
void wire_write_changes(struct buf *out, const struct store_changes *changes);
void wire_write_verdict(struct buf *out, const struct verdict *verdict);
void wire_write_error(struct buf *out, const char *text);

/* Both are safe for any line, and clean all text. */
bool wire_read_request(const char *line, size_t size, struct wire_request *request,
                       struct failure *failure);
bool wire_read_reply(const char *line, size_t size, struct wire_reply *reply);
