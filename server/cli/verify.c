#include "server/cli/verify.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>

#include "common/base/str.h"
#include "common/os/file.h"
#include "server/cli/config.h"
#include "server/league/runs/verify.h"
#include "server/store/daily.h"

enum { SECONDS_MAX = 24 * 60 * 60, READ_BYTES = 64 << 10 };

/* SIGXCPU then ends the process. Neither that nor a crash leaves a core file. */
static void limit_time(int seconds)
{
    signal(SIGXCPU, SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    setrlimit(RLIMIT_CPU, &(struct rlimit){(rlim_t)seconds, (rlim_t)seconds + 1});
}

/* Not as /dev/stdin, which cannot be opened where it is a socket. */
static bool read_standard_input(struct buf *bytes, struct failure *failure)
{
    for (size_t size = 1; size && bytes->size <= RUN_FILE_BYTES_MAX;) {
        size = fread(buf_reserve(bytes, READ_BYTES), 1, READ_BYTES, stdin);
        buf_resize(bytes, bytes->size + size);
    }
    return !ferror(stdin) || FAIL(failure, "cannot read standard input: %s", strerror(errno));
}

static void print_findings(const struct findings *findings)
{
    char date[WORD_BYTES];
    printf("Verified: %d inputs of %s, with the seed %" PRIu64, findings->inputs,
           findings->campaign, findings->seed);
    if (findings->cuts)
        printf(", on Budget Cuts %d", findings->cuts);
    if (findings->daily_day)
        printf(", given as the daily tower of %s", daily_write_date(findings->daily_day, date));
    puts(findings->is_finished ? "." : ". The run has not ended.");
    VEC_EACH (const struct score, score, &findings->scores) {
        char outcome[LINE_BYTES];
        score_outcome(score, outcome, sizeof outcome);
        printf("%s: %d XP, %d %s, floor %d, level %d, %d %s. %s.\n",
               *score->player ? score->player : "(not named)", score->xp, score->kills,
               score->kills == 1 ? "kill" : "kills", score->floor, score->level, score->turns,
               score->turns == 1 ? "turn" : "turns", outcome);
    }
}

static void print_json(const struct findings *findings, const struct failure *failure)
{
    struct buf line = {0};
    if (findings)
        findings_write(&line, findings);
    else
        findings_write_refusal(&line, failure);
    fputs(buf_text(&line), stdout);
    buf_free(&line);
}

static int verify_path(const char *path, const struct content_source *source, bool as_json)
{
    struct buf bytes = {0};
    struct findings findings = {0};
    struct failure failure;
    bool is_read = str_equal(path, "-") ? read_standard_input(&bytes, &failure)
                                        : file_read(path, RUN_FILE_BYTES_MAX, &bytes, &failure);
    bool is_sound = is_read && verify_bytes(&bytes, source, &findings, &failure);
    if (as_json) {
        print_json(is_sound ? &findings : NULL, &failure);
    } else if (is_sound) {
        print_findings(&findings);
    } else {
        if (is_read)
            failure_prefix(&failure, "%s does not verify", path);
        failure_report("mischief-server verify", &failure);
    }
    findings_free(&findings);
    buf_free(&bytes);
    return is_sound ? EXIT_SUCCESS : EXIT_FAILURE;
}

int verify_main(int argc, char **argv)
{
    struct content_source source = {0};
    bool as_json = false;
    int seconds = 0;
    struct content_option_rows content = config_content_rows(&source.mod_folder, &source.options);
    const struct option_def options[] = {
        {"json", NULL, "Print the scores, or the reason, as JSON", .flag = &as_json},
        {"seconds", "N", "Be ended after so much processor time", .number = &seconds, .low = 1,
         .high = SECONDS_MAX},
        {"campaign", "PATH", "The designed campaign that it was played in", .text = &source.path},
        {.include = content.at},
        {0},
    };
    const struct usage usage = {
        .command = "mischief-server verify",
        .synopsis = "FILE [OPTION]...",
        .about = "Plays a run again, and prints its players and their scores. FILE is from `admin\n"
                 "export-run`, or is - for standard input.",
        .options = options,
        .operands_min = 1,
        .operands_max = 1};
    struct operands operands;
    int status = options_parse(&usage, argc, argv, &operands);
    if (status != OPTIONS_PARSED)
        return status;
    if (seconds)
        limit_time(seconds);
    return verify_path(operands.at[0], &source, as_json);
}
