#include "server/cli/check.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/str.h"
#include "common/model/limits.h"
#include "common/os/file.h"
#include "common/text/json_writer.h"
#include "server/content/summary.h"

enum { RULER_STEP = 5, KEY_COLUMNS = 78 };

static void put_problems(struct buf *out, const char *key, const problem_list *problems)
{
    json_open_array(out, key);
    VEC_EACH (char *const, problem, problems)
        json_put_string(out, NULL, *problem);
    json_close_array(out);
}

static void put_level(struct buf *out, const struct level_summary *level)
{
    json_open_object(out, NULL);
    json_put_string(out, "name", level->name);
    json_put_bool(out, "generated", level->generated);
    json_put_int(out, "width", level->size.width);
    json_put_int(out, "height", level->size.height);
    json_put_int(out, "walls", level->wall_count);
    json_open_object(out, "entities");
    VEC_EACH (const struct type_count, entities, &level->entities)
        json_put_int(out, entities->type, entities->count);
    json_close_object(out);
    json_open_object(out, "terrain");
    VEC_EACH (const struct terrain_count, terrain, &level->terrains)
        json_put_int(out, terrain->id, terrain->cells);
    json_close_object(out);
    json_close_object(out);
}

static void write_json(struct buf *out, const struct campaign_summary *summary,
                       const struct content_report *report)
{
    json_open_object(out, NULL);
    json_put_bool(out, "ok", !report->errors.count);
    put_problems(out, "errors", &report->errors);
    put_problems(out, "warnings", &report->warnings);
    json_open_array(out, "levels");
    VEC_EACH (const struct level_summary, level, &summary->levels)
        put_level(out, level);
    json_close_array(out);
    json_close_object(out);
    buf_add_char(out, '\n');
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

/* The rulers give the x and y that an entity needs. */
static void write_drawing(struct buf *out, const struct level_summary *level)
{
    buf_add_text(out, "   x 0");
    for (int x = RULER_STEP; x < level->size.width; x += RULER_STEP) {
        int digits_before = snprintf(NULL, 0, "%d", x - RULER_STEP);
        buf_format(out, "%*s%d", RULER_STEP - digits_before, "", x);
    }
    buf_add_char(out, '\n');
    for (int y = 0; y < level->size.height; y++)
        buf_format(out, "%c%3d %.*s\n", y ? ' ' : 'y', y, level->size.width,
                   level->drawing + size_index(level->size, (struct pos){0, y}));
}

static void write_key_entry(struct buf *out, size_t *line_start, char symbol, const char *meaning)
{
    if (out->size - *line_start + strlen(meaning) + strlen("  # ") > KEY_COLUMNS) {
        buf_add_char(out, '\n');
        *line_start = out->size;
    }
    buf_format(out, "  %c %s", symbol, meaning);
}

static void write_key(struct buf *out, const struct level_summary *level)
{
    size_t line_start = out->size;
    for (int symbol = '!'; symbol <= '~'; symbol++)
        if (strchr(level->drawing, symbol) && summary_symbol_meaning((char)symbol))
            write_key_entry(out, &line_start, (char)symbol, summary_symbol_meaning((char)symbol));
    VEC_EACH (const struct terrain_count, terrain, &level->terrains) {
        char meaning[LINE_BYTES];
        STR_FORMAT(meaning, "%s%s", terrain->id, terrain->is_hazard ? " (hazard)" : "");
        write_key_entry(out, &line_start, terrain->symbol, meaning);
    }
    buf_add_char(out, '\n');
}

static void write_level(struct buf *out, const struct level_summary *level, size_t number)
{
    buf_format(out, "Level %zu%s%s: ", number, *level->name ? ", " : "", level->name);
    if (level->generated || !*level->drawing) {
        buf_add_text(out, level->generated ? "generated\n" : "not read\n");
        return;
    }
    buf_format(out, "%dx%d, %d wall cell%s", level->size.width, level->size.height,
               level->wall_count, plural((size_t)level->wall_count));
    VEC_EACH (const struct type_count, entities, &level->entities)
        buf_format(out, "%s%s %d", entities == level->entities.at ? "; " : ", ", entities->type,
                   entities->count);
    buf_add_char(out, '\n');
    write_drawing(out, level);
    write_key(out, level);
    buf_add_char(out, '\n');
}

/* Errors come last, where a long drawing cannot push them off the screen. */
static void write_text(struct buf *out, const struct campaign_summary *summary,
                       const struct content_report *report)
{
    for (size_t i = 0; i < summary->levels.count; i++)
        write_level(out, &summary->levels.at[i], i);
    VEC_EACH (char *const, warning, &report->warnings)
        buf_format(out, "warning: %s\n", *warning);
    VEC_EACH (char *const, error, &report->errors)
        buf_format(out, "error: %s\n", *error);
    size_t errors = report->errors.count;
    size_t warnings = report->warnings.count;
    buf_format(out, "%s %s: %zu error%s, %zu warning%s.\n",
               summary->title && *summary->title ? summary->title : "This campaign",
               errors ? "cannot be played yet" : "can be played", errors, plural(errors), warnings,
               plural(warnings));
}

/* Where the report goes elsewhere than standard error, nobody may be reading it. */
static void repeat_errors(const struct content_report *report)
{
    struct stat out;
    struct stat err;
    if (fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &err) == 0 &&
        out.st_dev == err.st_dev && out.st_ino == err.st_ino)
        return;
    VEC_EACH (char *const, error, &report->errors)
        fprintf(stderr, "error: %s\n", *error);
}

int check_run(const struct content_source *source, bool as_json)
{
    struct content_report report = {0};
    struct campaign_summary summary = {0};
    struct buf bundle = {0};
    struct content_source chosen = *source;
    for (const char *const *id = content_stock_ids; *id; id++)
        if (source->path && str_equal(source->path, *id) && !file_exists(*id))
            chosen = (struct content_source){.stock_id = *id, .mod_folder = source->mod_folder};
    if (content_bundle(&bundle, &chosen, &report))
        summary_from_bundle(&summary, bundle.bytes, bundle.size, &report);

    struct buf out = {0};
    (as_json ? write_json : write_text)(&out, &summary, &report);
    bool written = fputs(buf_text(&out), stdout) != EOF && fflush(stdout) == 0;
    if (!written)
        perror("mischief-server: cannot write the report");
    if (!as_json)
        repeat_errors(&report);
    int status = written && !report.errors.count ? EXIT_SUCCESS : EXIT_FAILURE;

    buf_free(&out);
    buf_free(&bundle);
    summary_free(&summary);
    content_report_free(&report);
    return status;
}
