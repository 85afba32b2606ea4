#include "client/ui/screens/leaderboard_query.h"

#include "client/ui/dialogs/menu.h"
#include "client/ui/dialogs/prompt.h"
#include "client/ui/state/context.h"
#include "client/ui/state/presence.h"
#include "common/base/mem.h"
#include "common/base/str.h"

enum filter {
    FILTER_MINE,
    FILTER_BEST,
    FILTER_PERIOD,
    FILTER_PARTY,
    FILTER_KIT,
    FILTER_CAMPAIGN,
    FILTER_CUTS,
    FILTER_SEARCH,
};

void leaderboard_query_ask(struct ui *ui, struct leaderboard_query *query)
{
    score_query_open(&query->wanted, &query->page.choices);
    query->wanted.limit = SCORE_ROWS_DEFAULT;
    query->wanted.choices = true;
    query->loading = true;
    query->problem[0] = '\0';
    if (!ui->offline)
        ui_send(ui, &(struct request){.type = REQUEST_SCORES, .query = query->wanted});
}

static void ask_from_top(struct ui *ui, struct leaderboard_query *query)
{
    query->wanted.offset = 0;
    leaderboard_query_ask(ui, query);
}

static void borrow_choices(score_choice_list *to, const choice_list *from)
{
    VEC_EACH (const struct lobby_choice, offer, from) {
        struct score_choice *choice = VEC_PUSH(to);
        STR_COPY(choice->id, offer->id);
        STR_COPY(choice->name, offer->name);
    }
}

/* For until an answer lists the kits and the campaigns, which an older server's never does. */
static void borrow_from_lobby(const struct ui *ui, struct score_choices *choices)
{
    if (choices->seasons.count > 0 || choices->kits.count > 0)
        return;
    borrow_choices(&choices->kits, &ui->presence->lobby.kits);
    borrow_choices(&choices->campaigns, &ui->presence->lobby.campaigns);
}

void leaderboard_query_take(struct ui *ui, struct leaderboard_query *query,
                            const struct score_page *page)
{
    query->loading = false;
    score_page_copy(&query->page, page);
    borrow_from_lobby(ui, &query->page.choices);
    struct score_query opened = query->wanted;
    score_query_open(&opened, &query->page.choices);
    if (!str_equal(opened.campaign, query->wanted.campaign))
        ask_from_top(ui, query);
}

void leaderboard_query_step_board(struct ui *ui, struct leaderboard_query *query, int step)
{
    int index = int_max(0, str_find(score_boards, SCORE_BOARD_COUNT, query->wanted.board));
    do
        index = (index + step + SCORE_BOARD_COUNT) % SCORE_BOARD_COUNT;
    while (str_equal(score_boards[index], "league") && !query->page.choices.has_league);
    score_query_change_board(&query->wanted, score_boards[index]);
    leaderboard_query_ask(ui, query);
}

static int find_choice(const score_choice_list *choices, const char *id)
{
    VEC_EACH (const struct score_choice, choice, choices)
        if (str_equal(choice->id, id))
            return (int)(choice - choices->at);
    return -1;
}

const char *leaderboard_query_neighbour(const struct leaderboard_query *query, int step)
{
    const struct score_page *page = &query->page;
    const char *day = step < 0 ? page->daily.previous : page->daily.next;
    if (query->wanted.day[0])
        return *day ? day : NULL;
    char season[WORD_BYTES];
    STR_FORMAT(season, "%d", page->season);
    const score_choice_list *seasons = &page->choices.seasons;
    int shown = find_choice(seasons, season);
    int there = shown - step;
    return shown >= 0 && there >= 0 && there < (int)seasons->count ? seasons->at[there].id : NULL;
}

void leaderboard_query_step_time(struct ui *ui, struct leaderboard_query *query, int step)
{
    const char *id = leaderboard_query_neighbour(query, step);
    if (!id)
        return;
    if (query->wanted.day[0])
        STR_COPY(query->wanted.day, id);
    else
        STR_COPY(query->wanted.season, id);
    ask_from_top(ui, query);
}

/* After the last choice comes none. */
static const char *next_choice(const score_choice_list *choices, const char *id)
{
    int next = find_choice(choices, id) + 1;
    return next < (int)choices->count ? choices->at[next].id : "";
}

static void step_campaign(struct leaderboard_query *query)
{
    const score_choice_list *campaigns = &query->page.choices.campaigns;
    const char *next = next_choice(campaigns, query->wanted.campaign);
    bool needs_one = !*next && str_equal(query->wanted.board, "custom");
    STR_COPY(query->wanted.campaign, needs_one ? next_choice(campaigns, "") : next);
}

void leaderboard_query_next_campaign(struct ui *ui, struct leaderboard_query *query)
{
    step_campaign(query);
    ask_from_top(ui, query);
}

void leaderboard_query_search(struct ui *ui, struct leaderboard_query *query, const char *text)
{
    STR_COPY(query->wanted.search, text);
    ask_from_top(ui, query);
}

static const char *next_word(const char *const *words, size_t count, const char *word)
{
    return words[(size_t)(str_find(words, count, word) + 1) % count];
}

/* Any, none, each rung up to the highest, and any again. */
static void next_cuts(struct score_query *query, int highest)
{
    uint64_t rung;
    int next = str_to_u64(query->cuts, &rung) ? (int)rung + 1 : 0;
    if (next > highest)
        query->cuts[0] = '\0';
    else
        STR_FORMAT(query->cuts, "%d", next);
}

static void open_menu(struct ui *ui, struct leaderboard_query *owner, enum filter selected);

static void change(struct ui *ui, const struct menu_entry *entry)
{
    static const char *const periods[] = {"", "day", "week", "month", "year"};
    static const char *const parties[] = {"", "solo", "party"};
    struct leaderboard_query *owner = entry->owner;
    struct score_query *query = &owner->wanted;
    enum filter filter = (enum filter)entry->value;
    switch (filter) {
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
        STR_COPY(query->kit, next_choice(&owner->page.choices.kits, query->kit));
        break;
    case FILTER_CAMPAIGN:
        step_campaign(owner);
        break;
    case FILTER_CUTS:
        next_cuts(query, owner->page.choices.cuts_max);
        break;
    case FILTER_SEARCH:
        if (!query->search[0]) {
            prompt_open(ui, "Find a name", owner->on_search);
            return;
        }
        query->search[0] = '\0';
        break;
    }
    ask_from_top(ui, owner);
    open_menu(ui, owner, filter);
}

static bool is_offered(const struct leaderboard_query *query, enum filter filter)
{
    const struct score_choices *choices = &query->page.choices;
    if (filter == FILTER_PERIOD)
        return !query->wanted.day[0];
    if (filter == FILTER_KIT || filter == FILTER_CAMPAIGN)
        return choices->kits.count > 0;
    /* An older server knows neither of the last two. */
    return filter < FILTER_CUTS || choices->seasons.count > 0;
}

static void open_menu(struct ui *ui, struct leaderboard_query *owner, enum filter selected)
{
    const struct score_query *query = &owner->wanted;
    const struct score_choices *choices = &owner->page.choices;
    const char *const rows[][2] = {
        [FILTER_MINE] = {"Player", query->player},
        [FILTER_BEST] = {"Scores", query->best ? "best per player" : "all"},
        [FILTER_PERIOD] = {"Period", query->period},
        [FILTER_PARTY] = {"Solo or party", query->party},
        [FILTER_KIT] = {"Kit", score_choice_name(&choices->kits, query->kit)},
        [FILTER_CAMPAIGN] = {"Campaign", score_choice_name(&choices->campaigns, query->campaign)},
        [FILTER_CUTS] = {"Budget Cuts", str_equal(query->cuts, "0") ? "none" : query->cuts},
        [FILTER_SEARCH] = {"Find a name", query->search},
    };
    struct menu *menu = menu_open(ui, "Filter", NULL);
    for (enum filter filter = FILTER_MINE; filter <= FILTER_SEARCH; filter++) {
        if (!is_offered(owner, filter))
            continue;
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
    borrow_from_lobby(ui, &query->page.choices);
    open_menu(ui, query, FILTER_MINE);
}

bool leaderboard_query_holds(const struct leaderboard_query *query, const struct score *score)
{
    const struct score_query *wanted = &query->wanted;
    const struct score_page *page = &query->page;
    return str_equal(wanted->board, score->board) &&
           (!page->season || page->season == score->season) &&
           (!page->daily.day[0] || str_equal(page->daily.day, score->day)) &&
           (!wanted->campaign[0] || str_equal(wanted->campaign, score->campaign));
}

void leaderboard_query_describe(const struct leaderboard_query *query, struct buf *text)
{
    const struct score_query *wanted = &query->wanted;
    const struct score_page *page = &query->page;
    if (page->season)
        buf_format(text, ", season %d", page->season);
    const char *const parts[] = {page->daily.today ? "today" : "",
                                 page->daily.day,
                                 score_choice_name(&page->choices.campaigns, wanted->campaign),
                                 wanted->player,
                                 wanted->search,
                                 wanted->best ? "best" : "",
                                 wanted->period,
                                 wanted->party,
                                 score_choice_name(&page->choices.kits, wanted->kit)};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (*parts[i])
            buf_format(text, ", %s", parts[i]);
    }
    if (wanted->cuts[0])
        buf_format(text, ", cuts %s", wanted->cuts);
}
