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
 * same. Those of a site with a repeat key may differ in their details, such as a position. */
static struct problem_group *group_for(const struct site *site, bool is_error, const char *format,
                                       const char *message)
{
    uint64_t kind = hash_text(is_error, site->file ? site->file : "");
    kind = hash_text(kind, site->repeat_key ? format : message);
    uint64_t same = hash_number(kind, site->repeat_key);
    if (site->repeat_key && find_group(site->report, same)->count)
        return find_group(site->report, same);
    size_t number = ++find_group(site->report, kind)->count;
    if (number > LINES_OF_A_KIND_MAX)
        return find_group(site->report, hash_text(kind, "the rest"));
    return find_group(site->report, site->repeat_key ? same : hash_number(kind, number));
}

static char *placed_line(const struct site *site, const char *message)
{
    struct buf text = {0};
    if (site->file)
        buf_format(&text, "%s: ", site->file);
    if (*site->what)
        buf_format(&text, "%s%s", site->what, site->line ? ", " : ": ");
    if (site->line)
        buf_format(&text, "line %d: ", site->line);
    buf_add_text(&text, message);
    char *line = buf_take(&text);
    utf8_clean(line);
    return line;
}

static void add_to_group(problem_list *problems, struct problem_group *group,
                         const struct site *site, const char *message)
{
    if (!group->count++) {
        group->line = problems->count;
        *VEC_PUSH(problems) = placed_line(site, message);
        group->line_size = strlen(problems->at[group->line]);
        return;
    }
    struct buf line = {0};
    buf_add(&line, problems->at[group->line], group->line_size);
    buf_format(&line, " (the first of %zu like this)", group->count);
    free(problems->at[group->line]);
    problems->at[group->line] = buf_take(&line);
}

void site_report(const struct site *site, bool is_error, const char *format, ...)
{
    problem_list *problems = is_error ? &site->report->errors : &site->report->warnings;
    site->report->errors_found += is_error;
    if (problems->count == PROBLEMS_MAX)
        *VEC_PUSH(problems) = str_clone("there are more; mend these, and check again");
    if (problems->count > PROBLEMS_MAX)
        return;
    struct buf message = {0};
    va_list args;
    va_start(args, format);
    buf_vformat(&message, format, args);
    va_end(args);
    add_to_group(problems, group_for(site, is_error, format, buf_text(&message)), site,
                 buf_text(&message));
    buf_free(&message);
}

struct site site_on_line(const struct site *site, int line)
{
    struct site moved = *site;
    moved.line = line;
    return moved;
}

struct site site_part(const struct site *site, int line, const char *format, ...)
{
    struct buf what = {0};
    if (*site->what)
        buf_format(&what, "%s, ", site->what);
    va_list args;
    va_start(args, format);
    buf_vformat(&what, format, args);
    va_end(args);

    struct site part = site_on_line(site, line);
    STR_COPY(part.what, buf_text(&what));
    buf_free(&what);
    return part;
}

struct site site_repeating(const struct site *site, const char *what_repeats)
{
    struct site repeating = *site;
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
