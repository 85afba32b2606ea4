/* The form above a board: a search for a name, and a list for each other filter. */
#include "common/base/str.h"
#include "common/text/name.h"
#include "server/web/pages/html.h"
#include "server/web/pages/pages.h"

static void add_hidden(struct buf *html, const char *name, const char *value)
{
    if (*value)
        html_add(html, "<input type=\"hidden\" name=\"%s\" value=\"%s\">", name, value);
}

static void begin_list(struct buf *html, const char *label, const char *name)
{
    html_add(html, "<label>%s<select name=\"%s\"><option value=\"\">any</option>", label, name);
}

static void add_option(struct buf *html, const char *value, const char *label, bool is_chosen)
{
    html_add(html, "<option value=\"%s\"%s>%s</option>", value, is_chosen ? " selected" : "",
             label);
}

/* A value from the address that the list lacks is added, so that the form tells the truth. */
static void end_list(struct buf *html, const char *wanted, bool is_listed)
{
    if (*wanted && !is_listed)
        add_option(html, wanted, wanted, true);
    html_add(html, "</select></label>");
}

static void add_choices(struct buf *html, const char *label, const char *name,
                        const score_choice_list *choices, const char *wanted)
{
    bool is_listed = false;
    begin_list(html, label, name);
    VEC_EACH (const struct score_choice, choice, choices) {
        bool is_chosen = !is_listed && (str_equal_nocase(choice->id, wanted) ||
                                        name_resembles(choice->name, wanted));
        add_option(html, choice->id, choice->name, is_chosen);
        is_listed |= is_chosen;
    }
    end_list(html, wanted, is_listed);
}

static void add_words(struct buf *html, const char *label, const char *name,
                      const char *const *words, const char *wanted)
{
    begin_list(html, label, name);
    for (; *words; words++)
        add_option(html, *words, *words, str_equal(*words, wanted));
    end_list(html, wanted, true);
}

static void add_cuts(struct buf *html, int highest, const char *wanted)
{
    bool is_listed = false;
    begin_list(html, "Budget Cuts", "cuts");
    for (int rung = 0; rung <= highest; rung++) {
        char value[WORD_BYTES];
        STR_FORMAT(value, "%d", rung);
        add_option(html, value, rung ? value : "none", str_equal(value, wanted));
        is_listed |= str_equal(value, wanted);
    }
    end_list(html, wanted, is_listed);
}

static void add_details(struct buf *html, const struct score_query *query,
                        const struct score_choices *choices)
{
    bool lists_campaigns = query->campaign[0] && !str_equal(query->board, "custom");
    struct score_query unsearched = *query;
    unsearched.search[0] = '\0';
    html_add(html, "<details%s><summary>More filters</summary><div>",
             score_query_filters(&unsearched) || lists_campaigns ? " open" : "");
    if (query->player[0])
        html_add(html, "<label>Exact name<input name=\"player\" value=\"%s\"></label>",
                 query->player);
    add_choices(html, "Kit", "kit", &choices->kits, query->kit);
    if (lists_campaigns)
        add_choices(html, "Campaign", "campaign", &choices->campaigns, query->campaign);
    else
        add_hidden(html, "campaign", query->campaign);
    add_cuts(html, choices->cuts_max, query->cuts);
    add_words(html, "Crew", "party", score_parties, query->party);
    if (query->day[0])
        html_add(html, "<label>Day<input type=\"date\" name=\"day\" value=\"%s\"></label>",
                 query->day);
    if (!query->day[0] || query->period[0])
        add_words(html, "Past", "period", score_periods + 1, query->period);
    html_add(html,
             "<label class=\"check\"><input type=\"checkbox\" name=\"best\" value=\"1\"%s>"
             "Best of each player</label><button>Show</button></div></details>",
             query->best ? " checked" : "");
}

/* Without autocomplete="off", Back would bring what was typed next to the rows from before it. */
void page_add_filters(struct buf *html, const char *path, const struct score_query *query,
                      const struct score_choices *choices)
{
    html_add(html, "<form action=\"%s\" autocomplete=\"off\">", path);
    add_hidden(html, "board", query->board);
    add_hidden(html, "season", str_equal(query->season, "current") ? "" : query->season);
    html_add(html,
             "<div class=\"search\"><input type=\"search\" name=\"search\" value=\"%s\" "
             "placeholder=\"Find a player\" aria-label=\"Find a player\" autocapitalize=\"off\" "
             "maxlength=\"%d\"><button>Find</button></div>",
             query->search, NAME_CHARACTERS_MAX);
    add_details(html, query, choices);
    html_add(html, "</form>\n");
}
