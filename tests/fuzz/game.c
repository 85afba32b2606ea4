/* Campaigns, and what the database keeps of a run. */
#include "common/base/str.h"
#include "server/content/content.h"
#include "tests/fuzz/targets.h"

enum { FILES_MAX = 8 };

/* The input is a folder: each file is a line "== NAME", and its text. */
static void split_files(char *text, struct content_file files[static FILES_MAX + 1])
{
    char *mark = strstr(text, "== ");
    for (int count = 0; mark && count < FILES_MAX; count++) {
        char *feed = strchr(mark, '\n');
        if (!feed)
            return;
        *feed = '\0';
        files[count] = (struct content_file){.name = mark + strlen("== "), .text = feed + 1};
        mark = strstr(feed + 1, "== ");
        if (mark)
            *mark = '\0';
    }
}

void fuzz_content(const struct buf *input)
{
    char *text = str_clone(input->bytes);
    struct content_file files[FILES_MAX + 1] = {0};
    split_files(text, files);
    struct content_report report = {0};
    struct map_options options = {.skip_unknown = input->size % 2};
    struct campaign *campaign = content_load_files(files, &options, &report);
    assert(!campaign == (report.errors.count > 0));
    content_free(campaign);
    content_report_free(&report);
    free(text);
}
