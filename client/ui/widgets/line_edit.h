/* One line of text being typed. A zeroed one is empty. */
#pragma once

#include "client/ui/draw/pen.h"
#include "client/ui/input/key.h"
#include "common/model/limits.h"

struct line_edit {
    char text[CHAT_BYTES];
    size_t caret;  /* In bytes. */
    bool selected; /* Typing replaces it all. */
};

/* Starts with the text selected. */
void line_edit_offer(struct line_edit *edit, const char *text);
/* `characters_max` is at most CHAT_CHARACTERS_MAX. */
void line_edit_key(struct line_edit *edit, int code, size_t characters_max);
/* Whether the key erases a character, a word or everything before the caret. */
bool line_edit_erases_back(int code);
/* In the rest of the pen's line, scrolled to the caret. */
void line_edit_paint(const struct line_edit *edit, struct pen *pen);
