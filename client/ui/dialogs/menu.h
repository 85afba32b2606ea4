/* A box of choices on top of another screen. */
#pragma once

#include "client/ui/state/screen.h"
#include "client/ui/widgets/list.h"
#include "common/base/vec.h"
#include "common/model/limits.h"

struct menu_entry;

/* It is called with the menu closed, and a copy of the entry. */
typedef void menu_choice(struct ui *ui, const struct menu_entry *entry);

struct menu_entry {
    int code; /* Its own key. */
    char label[LINE_BYTES];
    menu_choice *choose; /* Null only closes the menu. */
    int value;
    char name[NAME_BYTES]; /* A player, for `choose`. */
};

struct menu {
    const struct screen *under;
    char title[NAME_BYTES];
    const char *text; /* Static, or null. */
    VEC(struct menu_entry) entries;
    struct list list;
    struct rect corner; /* Unless it is empty, the box sits at the foot of this area. */
};

extern const struct screen menu_screen;

void menu_open(struct ui *ui, const char *title, const char *text);
/* With `code` 0 it takes the next digit. The entry is good until the next is added. */
struct menu_entry *menu_add(struct ui *ui, int code, const char *label, menu_choice *choose);
/* Asks before something that cannot be undone. Returns the entry for yes, which is not selected. */
struct menu_entry *menu_confirm(struct ui *ui, const char *title, const char *text,
                                const char *label, menu_choice *choose);
