#include "client/ui/screens/leaderboard_query.h"

#include "client/ui/dialogs/menu.h"
#include "client/ui/state/context.h"
#include "client/ui/state/presence.h"
#include "common/base/mem.h"
#include "common/base/str.h"

enum filter { FILTER_MINE, FILTER_BEST, FILTER_PERIOD, FILTER_PARTY, FILTER_KIT, FILTER_CAMPAIGN };

void leaderboard_query_ask(struct ui *ui, struct leaderboard_query *query)
{
    query->wanted.limit = SCORE_ROWS_DEFAULT;
    query->loading = true;
    query->problem[0] = '\0';
    if (!ui->offline)
        ui_send(ui, &(struct request){.type = REQUEST_SCORES, .query = query->wanted});
}

static const char *next_word(const char *const *words, size_t count, const char *word)
{
    return words[(size_t)(str_find(words, count, word) + 1) % count];
}

/* After the last choice comes none. */
static const char *next_choice(const choice_list *choices, const char *id)
{
    bool next = !*id;
    VEC_EACH (const struct lobby_choice, choice, choices) {
        if (next)
            return choice->id;
        next = str_equal(choice->id, id);
    }
    return "";
}

static void open_menu(struct ui *ui, struct leaderboard_query *owner, enum filter selected);

static void change(struct ui *ui, const struct menu_entry *entry)
{
    static const char *const periods[] = {"", "day", "week", "month", "year"};
    static const char *const parties[] = {"", "solo", "party"};
    struct leaderboard_query *owner = entry->owner;
    struct score_query *query = &owner->wanted;
    switch ((enum filter)entry->value) {
    case FILTER_MINE:
        STR_COPY(query->player, query->player[0] ? "" : ui->presence->name);
        break;
    case FILTER_BEST:
        query->best = !query->best;
        break;
    case FILTER_PERIOD:
        STR_COPY(query->period, next_word(periods, COUNT_OF(periods), query->period));
        break;
    case FILTER_PARTY:
        STR_COPY(query->party, next_word(parties, COUNT_OF(parties), query->party));
        break;
    case FILTER_KIT:
        STR_COPY(query->kit, next_choice(&ui->presence->lobby.kits, query->kit));
        break;
    case FILTER_CAMPAIGN:
        STR_COPY(query->campaign, next_choice(&ui->presence->lobby.campaigns, query->campaign));
        break;
    }
    query->offset = 0;
    leaderboard_query_ask(ui, owner);
    open_menu(ui, owner, (enum filter)entry->value);
}

static void open_menu(struct ui *ui, struct leaderboard_query *owner, enum filter selected)
{
    const struct score_query *query = &owner->wanted;
    const char *const rows[][2] = {
        [FILTER_MINE] = {"Player", query->player},
        [FILTER_BEST] = {"Scores", query->best ? "best per player" : "all"},
        [FILTER_PERIOD] = {"Period", query->period},
        [FILTER_PARTY] = {"Solo or party", query->party},
        [FILTER_KIT] = {"Kit", query->kit},
        [FILTER_CAMPAIGN] = {"Campaign", query->campaign},
    };
    /* Only the lobby says which kits and campaigns there are. */
    enum filter last = ui->presence->lobby.kits.count > 0 ? FILTER_CAMPAIGN : FILTER_PARTY;
    struct menu *menu = menu_open(ui, "Filter", NULL);
    for (enum filter filter = FILTER_MINE; filter <= last; filter++) {
        char text[LINE_BYTES];
        STR_FORMAT(text, "%-14s%s", rows[filter][0], *rows[filter][1] ? rows[filter][1] : "any");
        struct menu_entry *entry = menu_add(menu, CODE_NONE, text, change);
        entry->owner = owner;
        entry->value = (int)filter;
        if (filter <= selected)
            menu_select_last(menu);
    }
}

void leaderboard_query_filter(struct ui *ui, struct leaderboard_query *query)
{
    open_menu(ui, query, FILTER_MINE);
}

void leaderboard_query_describe(const struct score_query *query, struct buf *text)
{
    const char *const parts[] = {query->player, query->best ? "best" : "",
                                 query->period, query->party,
                                 query->kit,    query->campaign};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (*parts[i])
            buf_format(text, ", %s", parts[i]);
    }
}
