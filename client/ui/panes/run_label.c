#include "client/ui/panes/run_label.h"

#include <time.h>

#include "client/ui/state/context.h"
#include "client/ui/state/presence.h"
#include "common/base/buf.h"
#include "common/base/str.h"
#include "common/text/utf8.h"

/* What a label goes without, from first to last. */
enum brevity {
    IN_FULL,
    WITHOUT_USUAL_CAMPAIGN,
    WITH_SHORT_WORDS,
    WITHOUT_TIME,
    WITHOUT_SETTINGS,
    WITHOUT_CAMPAIGN,
    BREVITY_COUNT
};

__attribute__((format(printf, 2, 3))) static void add_part(struct buf *text, const char *format,
                                                           ...)
{
    buf_add_text(text, text->size ? ", " : "");
    va_list args;
    va_start(args, format);
    buf_vformat(text, format, args);
    va_end(args);
}

static const char *kit_name(const struct lobby *listing, const char *id)
{
    VEC_EACH (const struct lobby_choice, kit, &listing->kits)
        if (str_equal(kit->id, id))
            return kit->name;
    return id;
}

static void add_date(struct buf *text, const struct ui *ui, int64_t unix_time, bool with_time)
{
    static const char months[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
    time_t shifted;
    struct tm date;
    int offset_s = ui->port->utc_offset_s(ui->port->context, unix_time);
    if (__builtin_add_overflow(unix_time, offset_s, &shifted) || !gmtime_r(&shifted, &date))
        return;
    add_part(text, "%d %.3s", date.tm_mday, &months[3 * (size_t)date.tm_mon]);
    if (with_time)
        buf_format(text, " %02d:%02d", date.tm_hour, date.tm_min);
}

static void write_label(struct buf *text, const struct ui *ui, const struct lobby_run *run,
                        enum brevity brevity)
{
    const struct lobby *listing = &ui->presence->lobby;
    bool is_usual = !run->daily && !run->is_private && listing->campaigns.count > 0 &&
                    str_equal(run->campaign, listing->campaigns.at[0].id);
    bool is_short = brevity >= WITH_SHORT_WORDS;
    if (brevity < (is_usual ? WITHOUT_USUAL_CAMPAIGN : WITHOUT_CAMPAIGN))
        add_part(text, "%s%s", run->is_private && brevity < WITHOUT_SETTINGS ? "private " : "",
                 run->daily ? "daily" : run->campaign);
    if (brevity < WITHOUT_SETTINGS && str_equal(run->mode, "casual"))
        add_part(text, "casual");
    if (run->cuts && (brevity < WITHOUT_CAMPAIGN || !run->yours))
        add_part(text, "cuts %d", run->cuts);
    if (run->level)
        add_part(text, "%s%s%s%d", kit_name(listing, run->kit), run->kit[0] ? " " : "",
                 is_short ? "L" : "level ", run->level);
    add_part(text, "%s%d", is_short ? "F" : "floor ", run->floor);
    if (run->played)
        add_date(text, ui, run->played, brevity < WITHOUT_TIME);
}

struct run_label run_label_of(const struct ui *ui, const struct lobby_run *run, int columns)
{
    struct run_label label;
    struct buf text = {0};
    for (enum brevity brevity = IN_FULL; brevity < BREVITY_COUNT; brevity++) {
        buf_resize(&text, 0);
        write_label(&text, ui, run, brevity);
        if ((int)utf8_length(buf_text(&text)) <= columns)
            break;
    }
    STR_COPY(label.text, buf_text(&text));
    buf_free(&text);
    return label;
}
