#include "client/cli/scores.h"

#include <errno.h>
#include <limits.h>
#include <locale.h>
#include <stdio.h>
#include <unistd.h>
#include <wchar.h>

#include "client/cli/question.h"
#include "client/cli/scores_format.h"
#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/options.h"
#include "common/text/utf8.h"

enum format { FORMAT_TABLE, FORMAT_JSON, FORMAT_CSV, FORMAT_HIGHSCORES };

static const char *const formats[] = {"table", "json", "csv", "highscores", NULL};

struct choices {
    int board; /* -1 until it is given. */
    const char *season;
    const char *day;
    const char *player;
    const char *search;
    const char *kit;
    int party; /* -1 for either. */
    const char *campaign;
    const char *cuts;
    int period;
    bool best;
    int limit;
    int offset;
    int format;
    bool list;
};

static bool wants_colour(void)
{
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(refusal && *refusal) && terminal &&
           !str_equal(terminal, "dumb");
}

/* Names are printed as UTF-8 whatever the locale, so their widths need one that knows it. */
static void learn_widths(void)
{
    if (!setlocale(LC_CTYPE, "") || wcwidth(L'\u00E9') != 1)
        (void)setlocale(LC_CTYPE, "C.UTF-8");
}

static int print(const struct choices *choices, const struct question *question,
                 struct score_page *page)
{
    struct buf out = {0};
    switch ((enum format)choices->format) {
    case FORMAT_TABLE:
        learn_widths();
        if (choices->list)
            scores_format_choices(&out, &page->choices);
        else
            scores_format_table(&out, &question->request->query, page,
                                (struct scores_table_style){wants_colour(), question->local});
        break;
    case FORMAT_JSON:
        if (!choices->list)
            score_choices_free(&page->choices);
        reply_write_score_page(&out, page);
        buf_add_char(&out, '\n');
        break;
    case FORMAT_CSV:
        scores_format_csv(&out, page);
        break;
    case FORMAT_HIGHSCORES:
        scores_format_highscores(&out, page);
        break;
    }
    bool written = fputs(buf_text(&out), stdout) != EOF && fflush(stdout) == 0;
    buf_free(&out);
    /* A reader such as `head` may have had enough. */
    if (written || errno == EPIPE)
        return EXIT_SUCCESS;
    struct failure failure;
    failure_set(&failure, "cannot write the scores: %s", strerror(errno));
    return failure_report("mischief", &failure);
}

static bool copy_filter(char *to, size_t capacity, const char *text)
{
    bool fits = str_copy(to, capacity, text ? text : "");
    utf8_clean(to);
    utf8_trim(to);
    return fits;
}

/* Returns the option whose value is too long, or null. */
static const char *make_query(const struct choices *choices, struct score_query *query)
{
    const char *usual_board = choices->day ? "daily" : score_boards[0];
    STR_COPY(query->board, choices->board < 0 ? usual_board : score_boards[choices->board]);
    STR_COPY(query->party, choices->party < 0 ? "" : score_parties[choices->party]);
    STR_COPY(query->period, choices->period ? score_periods[choices->period] : "");
    query->best = choices->best;
    query->limit = choices->limit;
    query->offset = choices->offset;
    query->choices = true;
    const struct {
        const char *option;
        const char *value;
        char *to;
        size_t capacity;
    } texts[] = {
        {"season", choices->season, query->season, sizeof query->season},
        {"day", choices->day, query->day, sizeof query->day},
        {"player", choices->player, query->player, sizeof query->player},
        {"search", choices->search, query->search, sizeof query->search},
        {"kit", choices->kit, query->kit, sizeof query->kit},
        {"campaign", choices->campaign, query->campaign, sizeof query->campaign},
        {"cuts", choices->cuts, query->cuts, sizeof query->cuts},
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (!copy_filter(texts[i].to, texts[i].capacity, texts[i].value))
            return texts[i].option;
    return NULL;
}

/* A server passes over fields that it does not know, and its answer would look like the right one.
 */
static bool check_understood(const struct choices *choices, const struct score_page *page,
                             struct failure *failure)
{
    return page->choices.seasons.count ||
           !(choices->season || choices->day || choices->search || choices->cuts ||
             choices->list) ||
           FAIL(failure, "that server is too old for --season, --day, --search, --cuts and --list; "
                         "leave them out, or ask its host to upgrade");
}

static int ask(struct question *question, const struct choices *choices)
{
    struct reply reply;
    struct failure failure;
    if (!question_ask(question, &reply, &failure))
        return failure_report("mischief", &failure);
    int status = check_understood(choices, &reply.scores, &failure)
                     ? print(choices, question, &reply.scores)
                     : failure_report("mischief", &failure);
    reply_free(&reply);
    return status;
}

int scores_main(int argc, char **argv)
{
    struct request request = {.type = REQUEST_SCORES};
    struct question question = {.request = &request, .wanted = REPLY_SCORES};
    struct choices choices = {.board = -1, .party = -1, .limit = SCORE_ROWS_DEFAULT};
    const struct option_def options[] = {
        {"local", NULL, "The scores of your local game", .flag = &question.local},
        {"board", "BOARD", "global (the default), daily, casual, custom, imported or league",
         .number = &choices.board, .choices = score_boards},
        {"season", "N", "Only that season, or the current one (default: all)",
         .text = &choices.season},
        {"day", "DATE", "The daily tower of 2026-12-25, today or yesterday", .text = &choices.day},
        {"player", "NAME", "Only this player's scores", .text = &choices.player},
        {"search", "TEXT", "Only players whose names hold this, accents aside",
         .text = &choices.search},
        {"kit", "KIT", "Only those made with this kit, by its name or id", .text = &choices.kit},
        {"party", NULL, "Only those made alone, or with friends", .number = &choices.party,
         .choices = score_parties},
        {"campaign", "NAME", "Only those of this campaign, likewise", .text = &choices.campaign},
        {"cuts", "N", "Only that rung of Budget Cuts; 0 is none", .text = &choices.cuts},
        {"period", "PERIOD", "Only those of the last day, week, month or year (default: all)",
         .number = &choices.period, .choices = score_periods},
        {"best", NULL, "Only each player's best", .flag = &choices.best},
        {"limit", "N", "Show this many rows, up to 1000 (default: 15)", .number = &choices.limit,
         .low = 1, .high = SCORE_ROWS_MAX},
        {"offset", "N", "Skip this many first", .number = &choices.offset, .high = INT_MAX},
        {"format", "FORMAT", "table (the default), json, csv or highscores",
         .number = &choices.format, .choices = formats},
        {"list", NULL, "List the seasons, kits and campaigns, or the daily winners",
         .flag = &choices.list},
        {0},
    };
    const struct usage usage = {
        .command = "mischief scores",
        .synopsis = "[SERVER] [OPTION]...",
        .about = "Prints a leaderboard. It needs no account. SERVER is an invite or HOST[:PORT],\n"
                 "and by default the one where you last played.",
        .options = options,
        .operands_max = 1,
    };
    struct operands operands;
    int status = options_parse(&usage, argc, argv, &operands);
    if (status != OPTIONS_PARSED)
        return status;
    question.server = operands.count ? operands.at[0] : NULL;
    if (question.server && question.local)
        return options_refuse(&usage, "give a server or --local, not both");
    const char *too_long = make_query(&choices, &request.query);
    if (too_long)
        return options_refuse(&usage, "the value of --%s is too long", too_long);
    if (choices.list && choices.format != FORMAT_TABLE && choices.format != FORMAT_JSON)
        return options_refuse(&usage, "--list is printed as a table or as json");
    return ask(&question, &choices);
}
