#include "client/cli/scores.h"

#include <errno.h>
#include <limits.h>
#include <locale.h>
#include <stdio.h>
#include <unistd.h>
#include <wchar.h>

#include "client/cli/question.h"
#include "client/cli/scores_format.h"
#include "common/base/str.h"
#include "common/os/options.h"
#include "common/text/utf8.h"

enum format { FORMAT_TABLE, FORMAT_JSON, FORMAT_CSV, FORMAT_HIGHSCORES };

static const char *const formats[] = {"table", "json", "csv", "highscores", NULL};

struct choices {
    int board;
    const char *player;
    const char *kit;
    int party; /* -1 for either. */
    const char *campaign;
    int period;
    bool best;
    int limit;
    int offset;
    int format;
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

static int print(enum format format, const struct question *question, const struct score_page *page)
{
    struct buf out = {0};
    switch (format) {
    case FORMAT_TABLE:
        learn_widths();
        scores_format_table(&out, &question->request->query, page,
                            (struct scores_table_style){wants_colour(), question->local});
        break;
    case FORMAT_JSON:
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
    bool fits = str_copy(to, capacity, text);
    utf8_clean(to);
    utf8_trim(to);
    return fits;
}

/* Returns the option whose value is too long, or null. */
static const char *make_query(const struct choices *choices, struct score_query *query)
{
    STR_COPY(query->board, score_boards[choices->board]);
    STR_COPY(query->party, choices->party < 0 ? "" : score_parties[choices->party]);
    STR_COPY(query->period, choices->period ? score_periods[choices->period] : "");
    query->best = choices->best;
    query->limit = choices->limit;
    query->offset = choices->offset;
    if (!copy_filter(query->player, sizeof query->player, choices->player))
        return "player";
    if (!copy_filter(query->kit, sizeof query->kit, choices->kit))
        return "kit";
    if (!copy_filter(query->campaign, sizeof query->campaign, choices->campaign))
        return "campaign";
    return NULL;
}

static int ask(struct question *question, enum format format)
{
    struct reply reply;
    struct failure failure;
    if (!question_ask(question, &reply, &failure))
        return failure_report("mischief", &failure);
    int status = print(format, question, &reply.scores);
    reply_free(&reply);
    return status;
}

int scores_main(int argc, char **argv)
{
    struct request request = {.type = REQUEST_SCORES};
    struct question question = {.request = &request, .wanted = REPLY_SCORES};
    struct choices choices = {
        .player = "", .kit = "", .party = -1, .campaign = "", .limit = SCORE_ROWS_DEFAULT};
    const struct option_def options[] = {
        {"local", NULL, "The scores of your local game", .flag = &question.local},
        {"board", "BOARD", "global (the default), daily, casual, custom or imported",
         .number = &choices.board, .choices = score_boards},
        {"player", "NAME", "Only this player's scores", .text = &choices.player},
        {"kit", "KIT", "Only those made with this kit", .text = &choices.kit},
        {"party", NULL, "Only those made alone, or with friends", .number = &choices.party,
         .choices = score_parties},
        {"campaign", "ID", "Only those of this campaign", .text = &choices.campaign},
        {"period", "PERIOD", "Only those of the last day, week, month or year (default: all)",
         .number = &choices.period, .choices = score_periods},
        {"best", NULL, "Only each player's best", .flag = &choices.best},
        {"limit", "N", "Show this many rows, up to 1000 (default: 15)", .number = &choices.limit,
         .low = 1, .high = SCORE_ROWS_MAX},
        {"offset", "N", "Skip this many first", .number = &choices.offset, .high = INT_MAX},
        {"format", "FORMAT", "table (the default), json, csv or highscores",
         .number = &choices.format, .choices = formats},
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
    return ask(&question, (enum format)choices.format);
}
