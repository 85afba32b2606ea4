/* A character's last view, as coloured text. */
#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/proto/reply.h"
#include "server/web/pages/html.h"
#include "server/web/pages/pages.h"

/* A larger map is cut to this, around the character. */
enum { COLUMNS_MAX = 100, ROWS_MAX = 48 };
/* So many are readable on a phone, which is shown those around the character first. */
enum { PHONE_COLUMNS = 39 };
/* The style sheet fits the type to the page for each multiple of this many columns. */
enum { COLUMNS_STEP = 10 };

struct span {
    int first;
    int last;
};

struct mark {
    struct appearance look;
    const char *effect; /* A class of the style sheet. */
};

static const struct thing *top_thing(const struct view *view, struct pos pos)
{
    const struct thing *top = NULL;
    VEC_EACH (const struct thing, thing, &view->things) {
        if (thing->x != pos.x || thing->y != pos.y)
            continue;
        if (str_equal(thing->kind, "player") || str_equal(thing->kind, "monster"))
            return thing;
        if (!top || str_equal(thing->kind, "item"))
            top = thing;
    }
    return top;
}

static struct mark mark_at(const struct view *view, struct pos pos)
{
    struct mark mark = {{.glyph = " "}, ""};
    uint8_t cell = view_cell(view, pos);
    const struct legend_entry *terrain = cell == CELL_UNKNOWN ? NULL : view_legend(view, cell);
    const struct thing *thing = top_thing(view, pos);
    if (pos.x == view->you.x && pos.y == view->you.y)
        mark = (struct mark){{.glyph = "@"}, "you"};
    else if (thing)
        mark = (struct mark){thing->look, "thing"};
    else if (terrain)
        mark = (struct mark){terrain->look, cell & CELL_IN_SIGHT ? "seen" : "dim"};
    return mark;
}

static void add_row(struct buf *html, const struct view *view, int y, struct span columns)
{
    struct mark open = {.effect = NULL};
    for (int x = columns.first; x <= columns.last; x++) {
        struct mark mark = mark_at(view, (struct pos){x, y});
        if (!open.effect || !str_equal(open.effect, mark.effect) ||
            !str_equal(open.look.colour, mark.look.colour)) {
            html_add(html, open.effect ? "</span>" : "");
            html_add(html, "<span class=\"%s ink-%s\">", mark.effect, mark.look.colour);
            open = mark;
        }
        /* A glyph that the browser finds in another font must still be one column wide. */
        const char *glyph = mark.look.glyph[0] ? mark.look.glyph : "?";
        html_add(html, glyph[1] ? "<i>%s</i>" : "%s", glyph);
    }
    html_add(html, "</span>\n");
}

static void widen(struct span *span, int at)
{
    span->first = at < span->first ? at : span->first;
    span->last = at > span->last ? at : span->last;
}

static void narrow(struct span *span, int centre, int size_max)
{
    if (span->last - span->first < size_max)
        return;
    if (span->first < centre - size_max / 2)
        span->first = centre - size_max / 2;
    if (span->first > span->last - size_max + 1)
        span->first = span->last - size_max + 1;
    span->last = span->first + size_max - 1;
}

static void add_part(struct buf *html, const struct view *view, const char *class,
                     struct span columns, struct span rows)
{
    html_add(html, "<pre class=\"map %s wide-%d\" role=\"img\" aria-label=\"The last map\">", class,
             ((columns.last - columns.first) / COLUMNS_STEP + 1) * COLUMNS_STEP);
    for (int y = rows.first; y <= rows.last; y++)
        add_row(html, view, y, columns);
    html_add(html, "</pre>\n");
}

void page_add_map(struct buf *html, const struct view *view)
{
    struct span columns = {view->you.x, view->you.x};
    struct span rows = {view->you.y, view->you.y};
    for (int y = 0; y < view->size.height; y++) {
        for (int x = 0; x < view->size.width; x++) {
            if (view_cell(view, (struct pos){x, y}) != CELL_UNKNOWN) {
                widen(&columns, x);
                widen(&rows, y);
            }
        }
    }
    narrow(&columns, view->you.x, COLUMNS_MAX);
    narrow(&rows, view->you.y, ROWS_MAX);

    html_add(html, "<p class=\"status\"><span>Floor %d%s%s</span> <span>Health %d/%d</span></p>\n",
             view->floor, view->you.place[0] ? ": " : "", view->you.place, view->you.hp,
             view->you.max_hp);
    struct span near = columns;
    narrow(&near, view->you.x, PHONE_COLUMNS);
    if (near.first == columns.first && near.last == columns.last) {
        add_part(html, view, "", columns, rows);
        return;
    }
    add_part(html, view, "near", near, rows);
    html_add(html, "<input type=\"checkbox\" id=\"whole\"><label for=\"whole\">Show the whole "
                   "floor</label>\n");
    add_part(html, view, "whole", columns, rows);
}

bool page_read_view(const struct buf *view_line, struct view *view)
{
    struct reply reply;
    struct failure failure;
    const char *line = buf_text(view_line);
    if (!reply_read(line, strcspn(line, "\n"), &reply, &failure))
        return false;
    bool is_read = reply.type == REPLY_VIEW && reply.view.full && view_patch(view, &reply.view);
    reply_free(&reply);
    return is_read;
}
