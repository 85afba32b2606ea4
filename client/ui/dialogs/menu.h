/* A box of choices on top of another screen. */
#pragma once

#include "client/ui/draw/canvas.h"
#include "common/model/command.h"
#include "common/model/limits.h"

struct menu;
struct menu_entry;
struct ui;

/* It is called with the menu closed, and a copy of the entry. */
typedef void menu_choice(struct ui *ui, const struct menu_entry *entry);

struct menu_entry {
    int code; /* Its own key. */
    char label[LINE_BYTES];
    menu_choice *choose; /* Null only closes the menu. */

    /* The rest are for `choose`. */
    void *owner; /* The state of a screen below the menu. */
    int value;
    int64_t run;
    char name[NAME_BYTES];
    struct command command;
};

/* `text` may be null. */
struct menu *menu_open(struct ui *ui, const char *title, const char *text);
/* With `code` 0 it takes the next digit. The entry is good until the next is added. */
struct menu_entry *menu_add(struct menu *menu, int code, const char *label, menu_choice *choose);
/* An entry that queues the command. */
void menu_add_command(struct menu *menu, int code, const char *label, struct command command);
/* Selects the entry that was added last. */
void menu_select_last(struct menu *menu);
/* Puts the box at the foot of that area, rather than in the middle of the screen. */
void menu_place(struct menu *menu, struct rect area);

/* Asks before something that cannot be undone. Returns the entry for yes, which is not selected. */
struct menu_entry *menu_confirm(struct ui *ui, const char *title, const char *text,
                                const char *label, menu_choice *choose);
