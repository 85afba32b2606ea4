/* Has run files played again, one at a time and in the order given, each by a process of its own:
 * `mischief-server verify`, at low priority and with a limit on its time. So whatever a file does
 * to the rules, it can neither hold up the game's loop nor bring the server down. */
#pragma once

#include <uv.h>

#include "server/league/runs/findings.h"

/* Of processor time, for one file. A solo win takes about a third of a second. */
enum { CHECKER_SECONDS_MAX = 20 };

struct checker;

enum check_outcome {
    CHECK_SOUND,
    CHECK_REFUSED,
    CHECK_PUT_OFF, /* Through no fault of the file's. */
};

struct check_result {
    enum check_outcome outcome;
    struct findings findings; /* Where it is sound, */
    struct failure failure;   /* and otherwise. */
    uint64_t took_ms;
};

/* `program` is the server's own, and outlives the checker. */
struct checker *checker_new(uv_loop_t *loop, const char *program);
/* Puts off every check that has no result yet. The loop must run once more. */
void checker_free(struct checker *checker);

/* Takes the file. `done` is called once, and never inside this call. */
typedef void check_fn(void *context, struct check_result *result);
void checker_add(struct checker *checker, struct buf *file, check_fn *done, void *context);
