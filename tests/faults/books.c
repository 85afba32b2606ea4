/* The last word on a crowd: what the databases hold, against what the players were shown. */
#include "common/base/str.h"
#include "tests/faults/crowd.h"
#include "tests/support/suite.h"

#define SCORES " || char(10) FROM scores JOIN players ON players.id = player WHERE "
#define FIGURES                                                                                    \
    "SELECT printf('%s: %d XP, %d kills, floor %d, %d turns, %s', name, xp, kills, floor, turns,"  \
    " killed_by)" SCORES

typedef VEC(const char *) line_list;

static int compare_lines(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Cuts up the text. A null follows the last line. */
static line_list sorted_lines(char *text)
{
    line_list lines = {0};
    char *rest = NULL;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        *VEC_PUSH(&lines) = line;
    *VEC_PUSH(&lines) = NULL;
    qsort((void *)lines.at, lines.count - 1, sizeof *lines.at, compare_lines);
    return lines;
}

/* Whether the query's rows are the expected lines, in any order, and each just as often. */
static bool has_rows(struct lab *lab, const char *sql, const char *expected, struct failure *fault)
{
    char *texts[] = {str_clone(expected), str_clone(lab_query(lab, sql))};
    line_list wanted = sorted_lines(texts[0]);
    line_list found = sorted_lines(texts[1]);
    size_t i = 0;
    while (wanted.at[i] && found.at[i] && str_equal(wanted.at[i], found.at[i]))
        i++;
    bool is_same = !wanted.at[i] && !found.at[i];
    if (wanted.at[i] && (!found.at[i] || strcmp(wanted.at[i], found.at[i]) < 0))
        failure_set(fault, "\"%s\" is lost", wanted.at[i]);
    else if (found.at[i])
        failure_set(fault, "\"%s\" is doubled, or was never played", found.at[i]);
    VEC_FREE(&wanted);
    VEC_FREE(&found);
    free(texts[0]);
    free(texts[1]);
    return is_same;
}

static bool has_each_end(struct crowd *crowd, struct lab *lab, struct failure *fault)
{
    struct buf shown = {0};
    for (const struct player *who = crowd->players; who < crowd->players + CROWD_PLAYERS; who++)
        VEC_EACH (const struct score, score, &who->scores)
            if (who->lab == lab)
                buf_format(&shown, "%s, %d turns\n", score->player, score->turns);
    bool has_all = has_rows(lab, "SELECT printf('%s, %d turns', name, turns)" SCORES "server = ''",
                            buf_text(&shown), fault);
    buf_free(&shown);
    if (!has_all)
        failure_prefix(fault, "among its scores");
    return has_all;
}

/* The league has played each run again from its inputs, so equal figures also show that the input
 * log lost and doubled nothing. */
static bool lists_each_run(struct crowd *crowd, struct lab *lab, struct failure *fault)
{
    for (enum site site = 0; site < SITE_COUNT; site++) {
        char sql[2 * LINE_BYTES];
        STR_FORMAT(sql, "%s server = '%s'", FIGURES, site_names[site]);
        char *ranked = str_clone(lab_query(crowd->labs[site], FIGURES "board = 'global'"));
        bool has_all = *ranked ? has_rows(lab, sql, ranked, fault) : FAIL(fault, "none was played");
        free(ranked);
        if (!has_all) {
            failure_prefix(fault, "among the league's scores from %s", site_names[site]);
            return false;
        }
    }
    return true;
}

static bool check_site(struct crowd *crowd, struct lab *lab, struct failure *fault)
{
    if (!str_equal(lab_query(lab, "PRAGMA integrity_check"), "ok"))
        return FAIL(fault, "the database is damaged: %s", buf_text(&lab->output));
    if (*lab_query(lab, "SELECT reason FROM league_outbox WHERE refused LIMIT 1"))
        return FAIL(fault, "the league refused a run: %s", buf_text(&lab->output));
    static const char *const alarms[] = {"disagree", "set aside", "ssertion", "Sanitizer"};
    for (size_t i = 0; i < COUNT_OF(alarms); i++) {
        const char *alarm = strstr(lab_log(lab), alarms[i]);
        if (alarm)
            return FAIL(fault, "the log says: %s", alarm);
    }
    return has_each_end(crowd, lab, fault) && lists_each_run(crowd, lab, fault);
}

bool crowd_check_books(struct crowd *crowd, struct failure *fault)
{
    for (enum site site = 0; site < SITE_COUNT; site++) {
        if (!check_site(crowd, crowd->labs[site], fault)) {
            failure_prefix(fault, "on %s", site_names[site]);
            return false;
        }
    }
    return true;
}
