#include "server/host/runs/progress.h"

#include <time.h>

#include "common/base/str.h"
#include "server/sim/sim.h"
#include "server/store/runs/progress.h"

/* The second is what messages cost in memory, for each player. */
enum { MESSAGES_KEPT = 12, MESSAGES_BYTES_MAX = 900 };

/* The date is that of the player's last coming, going or new level, so a step writes nothing. */
void progress_update(struct progress *progress, struct store *store, int64_t run,
                     const struct character_info *info, const struct input *input)
{
    bool is_own = input->account == info->account;
    if (info->ended || (info->level == progress->level && !(is_own && input->kind != INPUT_ACT)))
        return;
    progress->level = info->level;
    struct store_progress stored = {.run = run,
                                    .account = info->account,
                                    .level = info->level,
                                    .played = is_own ? (int64_t)time(NULL) : 0};
    STR_COPY(stored.kit, info->kit);
    store_put_progress(store, &stored);
}

static size_t start_of_last_messages(const struct buf *messages)
{
    size_t start = messages->size;
    for (int line_ends = 0; start > 0; start--)
        if (messages->bytes[start - 1] == '\n' && line_ends++ == MESSAGES_KEPT)
            break;
    return start;
}

/* The party's comings and goings would soon push out all that happened. */
static bool is_worth_keeping(const struct event *event)
{
    return event->text && !str_equal(event->kind, "refusal") && !str_equal(event->kind, "party");
}

void progress_note_events(struct progress *progress, const event_list *events)
{
    struct buf *messages = &progress->messages;
    VEC_EACH (const struct event, event, events) {
        if (!is_worth_keeping(event))
            continue;
        buf_add_text(messages, event->text);
        buf_add_char(messages, '\n');
        progress->has_unstored_messages = true;
    }
    if (events->count && messages->size > MESSAGES_BYTES_MAX)
        buf_drop_front(messages, start_of_last_messages(messages));
}

void progress_store_messages(struct progress *progress, struct store *store, int64_t run,
                             int64_t account)
{
    if (progress->has_unstored_messages)
        store_put_messages(store, run, account, progress_last_messages(progress, SIZE_MAX));
    progress->has_unstored_messages = false;
}

const char *progress_last_messages(const struct progress *progress, size_t bytes_max)
{
    const char *lines = buf_text(&progress->messages) + start_of_last_messages(&progress->messages);
    while (strlen(lines) >= bytes_max) {
        lines += strcspn(lines, "\n");
        lines += *lines == '\n';
    }
    return lines;
}

void progress_free(struct progress *progress)
{
    buf_free(&progress->messages);
    *progress = (struct progress){0};
}
