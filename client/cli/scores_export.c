#include <inttypes.h>
#include <time.h>

#include "client/cli/scores_format.h"
#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/text/json_writer.h"

/* Spreadsheets skip leading space, and some take the full-width signs for their own. */
static bool starts_formula(const char *text)
{
    static const char *const signs[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    text += strspn(text, " \t\r\n\"");
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strncmp(text, signs[i], strlen(signs[i])) == 0)
            return true;
    return false;
}

/* An apostrophe makes a cell text. Where lists are separated by semicolons, a spreadsheet starts a
 * cell after each, quoted or not, so those are guarded too. */
static void add_text_cell(struct buf *out, const char *text)
{
    bool quoted = text[strcspn(text, ",;\"\r\n")] != '\0';
    buf_add_text(out, quoted ? ",\"" : ",");
    for (const char *at = text; *at; at++) {
        if ((at == text || at[-1] == ';') && starts_formula(at))
            buf_add_char(out, '\'');
        if (*at == '"')
            buf_add_char(out, '"');
        buf_add_char(out, *at);
    }
    buf_add_text(out, quoted ? "\"" : "");
}

void scores_format_csv(struct buf *out, const struct score_page *page)
{
    buf_add_text(out,
                 "rank,id,board,player,won,xp,kills,floor,killedBy,datetime,date,partySize,kit,"
                 "campaign,turns,level,place,season,day,cuts,server\r\n");
    VEC_EACH (const struct score, score, &page->rows) {
        time_t when = (time_t)score->datetime;
        struct tm utc;
        char date[NAME_BYTES];
        if (!gmtime_r(&when, &utc) || !strftime(date, sizeof date, "%FT%TZ", &utc))
            date[0] = '\0';
        buf_format(out, "%" PRId64 ",%" PRId64, score->rank, score->id);
        add_text_cell(out, score->board);
        add_text_cell(out, score->player);
        buf_format(out, ",%s,%d,%d,%d", score->won ? "true" : "false", score->xp, score->kills,
                   score->floor);
        add_text_cell(out, score->killed_by);
        buf_format(out, ",%" PRId64 ",%s,%d", score->datetime, date, score->party_size);
        add_text_cell(out, score->kit);
        add_text_cell(out, score->campaign);
        buf_format(out, ",%d,%d,%" PRId64 ",%d", score->turns, score->level, score->place,
                   score->season);
        add_text_cell(out, score->day);
        buf_format(out, ",%d", score->cuts);
        add_text_cell(out, score->server);
        buf_add_text(out, "\r\n");
    }
}

void scores_format_highscores(struct buf *out, const struct score_page *page)
{
    buf_add_char(out, '[');
    VEC_EACH (const struct score, score, &page->rows) {
        struct buf row = {0};
        json_open_object(&row, NULL);
        json_put_int(&row, "xp", score->xp);
        json_put_int(&row, "kills", score->kills);
        json_put_int(&row, "floor", score->floor);
        json_put_int(&row, "defeatedMouseKing", score->won);
        json_put_int(&row, "datetime", score->datetime);
        json_put_string(&row, "killedBy", score->killed_by);
        if (score->day[0])
            json_put_string(&row, "day", score->day);
        json_close_object(&row);
        buf_format(out, "%s\n  %s", score == page->rows.at ? "" : ",", buf_text(&row));
        buf_free(&row);
    }
    buf_add_text(out, page->rows.count ? "\n]\n" : "]\n");
}
