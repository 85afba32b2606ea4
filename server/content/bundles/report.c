#include "server/content/bundles/report.h"

#include <inttypes.h>

#include "common/base/buf.h"
#include "common/base/hash.h"
#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/model/limits.h"
#include "common/text/name_index.h"
#include "common/text/utf8.h"

/* So many problems of one kind get a line each, and the rest share one more. */
enum { LINES_OF_A_KIND_MAX = 10 };

/* Problems that share a line, or that are of one kind. */
struct problem_group {
    size_t count;
    size_t line;      /* An index in the list of errors, or of warnings. */
    size_t line_size; /* Without the count at its end. */
};

struct problem_groups {
    struct name_index by_hash;
    VEC(struct problem_group) list;
};

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return hash_bytes(hash, text, strlen(text) + 1);
}

/* A new one has a count of 0. It lasts until the next call. */
static struct problem_group *find_group(struct content_report *report, uint64_t hash)
{
    if (!report->groups)
        report->groups = mem_alloc(1, sizeof *report->groups);
    struct problem_groups *groups = report->groups;
    char key[WORD_BYTES];
    STR_FORMAT(key, "%" PRIx64, hash);
    int index = name_index_add(&groups->by_hash, key, (int)groups->list.count);
    return index == (int)groups->list.count ? VEC_PUSH(&groups->list) : &groups->list.at[index];
}

/* The group whose line this problem belongs on. Problems are of a kind where their words are the
 * same. Those of a location with a repeat key may differ in their details, such as a position. */
static struct problem_group *group_for(const struct location *where, bool is_error,
                                       const char *format, const char *message)
{
    uint64_t kind = hash_text(is_error, where->file ? where->file : "");
    kind = hash_text(kind, where->repeat_key ? format : message);
    uint64_t same = hash_number(kind, where->repeat_key);
    if (where->repeat_key && find_group(where->report, same)->count)
        return find_group(where->report, same);
    size_t number = ++find_group(where->report, kind)->count;
    if (number > LINES_OF_A_KIND_MAX)
        return find_group(where->report, hash_text(kind, "the rest"));
    return find_group(where->report, where->repeat_key ? same : hash_number(kind, number));
}

static char *placed_line(const struct location *where, const char *message)
{
    struct buf text = {0};
    if (where->file)
        buf_format(&text, "%s: ", where->file);
    if (*where->what)
        buf_format(&text, "%s%s", where->what, where->line ? ", " : ": ");
    if (where->line)
        buf_format(&text, "line %d: ", where->line);
    buf_add_text(&text, message);
    char *line = buf_take(&text);
    utf8_clean(line);
    return line;
}

static void add_to_group(problem_list *problems, struct problem_group *group,
                         const struct location *where, const char *message)
{
    if (!group->count++) {
        group->line = problems->count;
        *VEC_PUSH(problems) = placed_line(where, message);
        group->line_size = strlen(problems->at[group->line]);
        return;
    }
    struct buf line = {0};
    buf_add(&line, problems->at[group->line], group->line_size);
    buf_format(&line, " (the first of %zu like this)", group->count);
    free(problems->at[group->line]);
    problems->at[group->line] = buf_take(&line);
}

void report_problem(const struct location *where, bool is_error, const char *format, ...)
{
    problem_list *problems = is_error ? &where->report->errors : &where->report->warnings;
    where->report->errors_found += is_error;
    if (problems->count == PROBLEMS_MAX)
        *VEC_PUSH(problems) = str_clone("there are more; mend these, and check again");
    if (problems->count > PROBLEMS_MAX)
        return;
    struct buf message = {0};
    va_list args;
    va_start(args, format);
    buf_vformat(&message, format, args);
    va_end(args);
    add_to_group(problems, group_for(where, is_error, format, buf_text(&message)), where,
                 buf_text(&message));
    buf_free(&message);
}

struct location location_on_line(const struct location *where, int line)
{
    struct location moved = *where;
    moved.line = line;
    return moved;
}

struct location location_part(const struct location *where, int line, const char *format, ...)
{
    struct buf what = {0};
    if (*where->what)
        buf_format(&what, "%s, ", where->what);
    va_list args;
    va_start(args, format);
    buf_vformat(&what, format, args);
    va_end(args);

    struct location part = location_on_line(where, line);
    STR_COPY(part.what, buf_text(&what));
    buf_free(&what);
    return part;
}

struct location location_repeating(const struct location *where, const char *what_repeats)
{
    struct location repeating = *where;
    repeating.repeat_key = hash_text(0, what_repeats) | 1;
    return repeating;
}

struct cure cure_suggest(const char *near, const char *otherwise)
{
    struct cure cure;
    if (near)
        STR_FORMAT(cure.text, "did you mean \"%s\"?", near);
    else
        STR_COPY(cure.text, otherwise);
    return cure;
}

static void free_problems(problem_list *problems)
{
    VEC_EACH (char *, problem, problems)
        free(*problem);
    VEC_FREE(problems);
}

void content_report_free(struct content_report *report)
{
    free_problems(&report->errors);
    free_problems(&report->warnings);
    if (report->groups) {
        name_index_free(&report->groups->by_hash);
        VEC_FREE(&report->groups->list);
        free(report->groups);
    }
    *report = (struct content_report){0};
}
