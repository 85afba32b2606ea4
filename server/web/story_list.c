#include "server/web/story_list.h"

#include <stdlib.h>

#include "common/base/str.h"

bool lines_next(struct lines *lines)
{
    lines->rest += strspn(lines->rest, "\n");
    size_t size = strcspn(lines->rest, "\n");
    str_copy(lines->line, size < sizeof lines->line ? size + 1 : sizeof lines->line, lines->rest);
    lines->rest += size;
    return size > 0;
}

const char *lines_split_milestone(const char *line, int *turn)
{
    char *text;
    *turn = (int)strtol(line, &text, 10);
    return text + (*text == ' ');
}
