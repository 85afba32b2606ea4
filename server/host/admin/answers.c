#include "server/host/admin/answers.h"

#include <inttypes.h>
#include <time.h>

#include "common/base/str.h"
#include "common/text/json_writer.h"
#include "server/store/accounts.h"

enum { KIB = 1 << 10, MIB = 1 << 20 };

char *answers_write_time(int64_t unix_seconds, char text[static TIME_BYTES])
{
    time_t when = (time_t)unix_seconds;
    struct tm parts;
    if (!when || !gmtime_r(&when, &parts) || !strftime(text, TIME_BYTES, "%F %T UTC", &parts))
        str_copy(text, TIME_BYTES, "unknown");
    return text;
}

char *answers_write_size(int64_t bytes, char text[static WORD_BYTES])
{
    if (bytes < MIB)
        str_format(text, WORD_BYTES, "%" PRId64 " KiB", (bytes + KIB - 1) / KIB);
    else
        str_format(text, WORD_BYTES, "%" PRId64 ".%" PRId64 " MiB", bytes / MIB,
                   bytes % MIB * 10 / MIB);
    return text;
}

const char *answers_plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

void answers_put_time(struct buf *json, const char *key, int64_t unix_seconds)
{
    if (unix_seconds)
        json_put_int(json, key, unix_seconds);
    else
        json_put_null(json, key);
}

static void on_stored(void *call, const struct store_account_answer *answer)
{
    (void)answer;
    admin_answer(call, true, "%s", "");
}

/* Any ordered question is answered after what came before it. */
void answers_send_once_stored(struct admin_call *call)
{
    store_find_account(call->services->store, "", on_stored, call);
}

bool answers_check_query(struct admin_call *call, const struct store_status *status)
{
    if (status->code)
        admin_answer(call, false, "%s", status->text);
    return !status->code;
}

int64_t answers_read_id(const char *word)
{
    uint64_t id;
    return str_to_u64(word, &id) && id <= INT64_MAX ? (int64_t)id : 0;
}
