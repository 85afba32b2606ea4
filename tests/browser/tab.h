/* A player in Chromium, on the real server. What does not come about within half a minute fails the
 * test, with what the page then showed. */
#pragma once

#include "tests/host/arena.h"
#include "tests/web/chromium.h"

void tab_as_desktop(struct chromium *tab);
void tab_as_phone(struct chromium *tab, int width, int height);

/* Opens the server's address with this after it, as in "/?replay=1". */
__attribute__((format(printf, 3, 4))) void tab_open(struct chromium *tab, const struct lab *lab,
                                                    const char *format, ...);
/* The code in the server's invite. */
const char *tab_invite_code(const struct lab *lab);

/* Waits until a JavaScript expression is true. */
__attribute__((format(printf, 2, 3))) void tab_until(struct chromium *tab, const char *format, ...);
/* Waits for text, which has no backquote, on the game's screen; or on the page's notice. */
void tab_shows(struct chromium *tab, const char *text);
void tab_explains(struct chromium *tab, const char *text);

/* By the browser's name for it, as in "ArrowLeft" or "t". */
void tab_press(struct chromium *tab, const char *key);
/* As a phone's keyboard or an input method does, with no key. */
void tab_insert(struct chromium *tab, const char *text);

/* Taps the button or link with this label, once there is one. */
void tab_tap_button(struct chromium *tab, const char *label);
/* On the first cell of this text, or so many cells east of it. A hold lasts until the screen shows
 * what is awaited. */
void tab_tap_text(struct chromium *tab, const char *text, int cells_east);
void tab_hold_text(struct chromium *tab, const char *text, int cells_east, const char *awaited);

/* Waits until the peer sees the one other player there. */
void friend_comes_to(struct peer *peer, int x, int y);
