/* One score's story and replay, and who may see them. */
#include <inttypes.h>
#include <time.h>

#include "common/base/str.h"
#include "server/store/daily.h"
#include "server/store/database/compress.h"
#include "server/store/jobs/reader.h"
#include "server/store/names.h"
#include "server/store/scores/contest.h"
#include "server/store/scores/ranking.h"
#include "server/store/scores/read.h"
#include "server/store/scores/replays.h"

/* Why a score has no story or replay to show, or null. */
static const char *withheld(struct db *db, int64_t score)
{
    sqlite3_stmt *row =
        DB_QUERY(db, "SELECT private, import, daily_day, server != '' FROM scores WHERE id = ?1",
                 db_int(score));
    if (!db_next(db, row))
        return NULL;
    if (sqlite3_column_int(row, 0))
        return "That run was private, so it has no story and no replay.";
    if (sqlite3_column_int64(row, 1))
        return "That score was imported, so it has no story and no replay.";
    if (sqlite3_column_int(row, 3))
        return "A league keeps no stories or replays. Look on the server where that run was "
               "played.";
    struct daily_calendar calendar = daily_load_calendar(db);
    if (!daily_is_closed(&calendar, sqlite3_column_int(row, 2), time(NULL)))
        return "Stories and replays of a daily tower stay hidden until it closes, six hours after "
               "its day ends.";
    return NULL;
}

static struct store_status refuse_missing(int64_t score)
{
    return reader_error("not_found", "There is no score with the id %" PRId64 ".", score);
}

/* `stored` has a name on each line, as they were when the score was made. */
static void read_party(struct db *db, int64_t score, const char *stored, struct buf *party)
{
    while (*stored) {
        size_t size = strcspn(stored, "\n");
        char name[NAME_BYTES];
        STR_FORMAT(name, "%.*s", (int)size, stored);
        names_make_current(db, score, name);
        buf_format(party, "%s\n", name);
        stored += size + (stored[size] == '\n');
    }
}

static struct store_status read_story(struct db *db, int64_t score, struct store_story_page *page)
{
    if (!ranking_load(db, score, &page->score))
        return refuse_missing(score);
    contest_rank(db, &page->score);
    page->withheld = withheld(db, score);
    sqlite3_stmt *row = DB_QUERY(
        db, "SELECT party, gear, milestones, messages, deflated_view FROM stories WHERE score = ?1",
        db_int(score));
    if (!page->withheld && db_next(db, row)) {
        struct store_story *story = &page->story;
        read_party(db, score, db_column_text(row, 0), &story->party);
        db_column_bytes(row, 1, &story->gear);
        db_column_bytes(row, 2, &story->milestones);
        db_column_bytes(row, 3, &story->messages);
        if (!decompress_column(row, 4, &story->view))
            buf_free(&story->view);
    }
    return (struct store_status){0};
}

struct store_status store_read_story(struct store_reader *reader, int64_t score,
                                     struct store_story_page *page)
{
    return reader_end(reader, read_story(reader_begin(reader), score, page));
}

static struct store_status read_replay(struct db *db, int64_t score, int number,
                                       struct store_replay_chunk *chunk)
{
    if (!ranking_load(db, score, &chunk->score))
        return refuse_missing(score);
    const char *why = withheld(db, score);
    if (why)
        return reader_error("hidden", "%s", why);

    replays_load_chunk(db, score, number, chunk);
    if (chunk->floors.count == 0)
        return reader_error("not_found", "That score has no replay. This server keeps only those "
                                         "of the best and the latest scores.");
    if (chunk->deflated.size == 0)
        return reader_error("not_found", "That replay's chunks are numbered from 0 to %zu.",
                            chunk->floors.count - 1);
    return (struct store_status){0};
}

struct store_status store_read_replay(struct store_reader *reader, int64_t score, int number,
                                      struct store_replay_chunk *chunk)
{
    return reader_end(reader, read_replay(reader_begin(reader), score, number, chunk));
}
