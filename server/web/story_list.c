#include "server/web/story_list.h"

#include <stdlib.h>

#include "common/base/str.h"

bool story_list_next(struct story_list *list)
{
    list->rest += strspn(list->rest, "\n");
    size_t size = strcspn(list->rest, "\n");
    str_copy(list->item, size < sizeof list->item ? size + 1 : sizeof list->item, list->rest);
    list->rest += size;
    return size > 0;
}

const char *story_split_milestone(const char *line, int *turn)
{
    char *text;
    *turn = (int)strtol(line, &text, 10);
    return text + (*text == ' ');
}
