#include "client/ui/panes/vitals.h"

#include "common/base/mem.h"
#include "common/base/str.h"

static unsigned health_wash(int hp, int max_hp)
{
    int64_t thirds = 3 * (int64_t)hp;
    return thirds <= max_hp ? WASH_HARM : thirds <= 2 * (int64_t)max_hp ? WASH_ALERT : WASH_HEALTH;
}

void vitals_health_bar(const struct pen *pen, const struct you *you)
{
    pen_bar(pen, you->low_health ? WASH_HARM : health_wash(you->hp, you->max_hp), you->hp,
            you->max_hp);
}

void vitals_xp_bar(const struct pen *pen, const struct you *you)
{
    pen_bar(pen, WASH_PROGRESS, (int64_t)you->xp - you->level_xp,
            (int64_t)you->next_xp - you->level_xp);
}

void vitals_creature_bar(const struct pen *pen, const struct thing *creature)
{
    bool is_monster = str_equal(creature->kind, "monster");
    pen_bar(pen, is_monster ? WASH_BLOOD : health_wash(creature->hp, creature->max_hp),
            creature->hp, creature->max_hp);
}

unsigned vitals_friend_mark(struct pen *pen, const struct thing *friend)
{
    unsigned style = style_of_colour(friend->look.colour) | STYLE_BOLD;
    if (words_hold("away,dead", friend->state))
        style = INK_DARK;
    if (friend->awaited)
        pen_text(pen, STYLE_KEY, canvas_symbol(pen->canvas, "» ", "> "));
    else
        pen_text(pen, style, canvas_symbol(pen->canvas, "• ", "- "));
    return style;
}

const char *vitals_short_state(const char *state)
{
    static const char *const states[] = {"moving",    "fighting", "thinking",
                                         "wandering", "hunting",  "fleeing"};
    static const char *const shorter[] = {"move", "fight", "think", "roam", "hunt", "flee"};
    int index = str_find(states, COUNT_OF(states), state);
    return index < 0 ? state : shorter[index];
}

static unsigned status_style(const char *status)
{
    static const struct {
        const char *names;
        enum ink ink;
    } inks[] = {
        {"burning", INK_RED},
        {"soaked", INK_BLUE},
        {"oiled", INK_BROWN},
        {"set", INK_GREEN},
        {"hasted,shielded,braced", INK_CYAN},
    };
    char name[WORD_BYTES];
    STR_FORMAT(name, "%.*s", (int)strcspn(status, " ,"), status);
    for (size_t i = 0; i < COUNT_OF(inks); i++)
        if (words_hold(inks[i].names, name))
            return inks[i].ink | STYLE_BOLD;
    return INK_ORANGE | STYLE_BOLD;
}

void vitals_write_statuses(struct pen *pen, const char *statuses, bool wraps)
{
    int indent = pen->x;
    while (*statuses) {
        char status[WORDS_BYTES];
        size_t length = strcspn(statuses, ",");
        length += statuses[length] == ',';
        STR_FORMAT(status, "%.*s", (int)length, statuses);
        statuses += length;
        int columns = canvas_text_width(pen->canvas, status);
        if (wraps && pen->x > indent && pen->x + columns > pen->area.width) {
            pen_next_line(pen);
            pen->x = indent;
        }
        pen_column(pen, status_style(status), status,
                   int_clamp(columns, 0, int_max(0, pen->area.width - pen->x)));
        pen->x++;
    }
}

void vitals_brief_condition(const struct thing *creature, char text[WORD_BYTES])
{
    bool has_status = creature->statuses[0] && str_equal(creature->kind, "monster") &&
                      !str_equal(creature->state, "asleep");
    const char *words = has_status ? creature->statuses : vitals_short_state(creature->state);
    str_format(text, WORD_BYTES, "%.*s", (int)strcspn(words, ","), words);
}
