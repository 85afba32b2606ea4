#include "client/ui/screens/leaderboard_query.h"

#include "client/ui/state/context.h"
#include "common/base/mem.h"
#include "common/base/str.h"

enum filter { FILTER_MINE, FILTER_BEST, FILTER_PERIOD, FILTER_PARTY, FILTER_KIT, FILTER_CAMPAIGN };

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

static void change(struct ui *ui, const struct menu_entry *entry)
{
    static const char *const periods[] = {"", "day", "week", "month", "year"};
    static const char *const parties[] = {"", "solo", "party"};
    struct score_query *query = &ui->leaderboard.query;
    switch ((enum filter)entry->value) {
    case FILTER_MINE:
        STR_COPY(query->player, query->player[0] ? "" : ui->presence.name);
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
        STR_COPY(query->kit, next_choice(&ui->lobby.listing.kits, query->kit));
        break;
    case FILTER_CAMPAIGN:
        STR_COPY(query->campaign, next_choice(&ui->lobby.listing.campaigns, query->campaign));
        break;
    }
    query->offset = 0;
    leaderboard_ask(ui);
    leaderboard_filter_open(ui);
    ui->menu.list.selected = entry->value;
}

static void add(struct ui *ui, enum filter filter, const char *label, const char *value)
{
    char text[LINE_BYTES];
    STR_FORMAT(text, "%-14s%s", label, *value ? value : "any");
    menu_add(ui, CODE_NONE, text, change)->value = (int)filter;
}

void leaderboard_filter_open(struct ui *ui)
{
    const struct score_query *query = &ui->leaderboard.query;
    menu_open(ui, "Filter", NULL);
    add(ui, FILTER_MINE, "Player", query->player);
    add(ui, FILTER_BEST, "Scores", query->best ? "each player's best" : "all");
    add(ui, FILTER_PERIOD, "Period", query->period);
    add(ui, FILTER_PARTY, "Solo or party", query->party);
    /* Only the lobby says which there are. */
    if (ui->lobby.listing.kits.count > 0) {
        add(ui, FILTER_KIT, "Kit", query->kit);
        add(ui, FILTER_CAMPAIGN, "Campaign", query->campaign);
    }
}

void leaderboard_filter_describe(const struct score_query *query, struct buf *text)
{
    const char *const parts[] = {query->player, query->best ? "best" : "",
                                 query->period, query->party,
                                 query->kit,    query->campaign};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (*parts[i])
            buf_format(text, ", %s", parts[i]);
    }
}
