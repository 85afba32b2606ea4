/* Opens $LINK in Chromium, shows the page's text in this terminal, and passes typed characters and
 * Enter to the page. So a script plays in a browser with the functions of tests/e2e/harness.sh.
 * Ctrl-D ends it. It is a Check program because chromium.h is, and needs CK_FORK=no. */
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include "common/base/str.h"
#include "tests/support/suite.h"
#include "tests/web/chromium.h"

enum { POLL_MS = 100, CTRL_D = 4 };

static void show_changes(struct chromium *tab, char **shown)
{
    const char *text = chromium_evaluate(
        tab, "(notice.hidden ? document.getElementById('screen') : notice).innerText");
    if (str_equal(text, *shown))
        return;
    free(*shown);
    *shown = str_clone(text);
    printf("\033[H\033[2J%s", text);
    ck_assert_int_eq(fflush(stdout), 0);
}

/* Returns false at the end of the input. */
static bool pass_key(struct chromium *tab)
{
    char typed[2] = "";
    if (read(STDIN_FILENO, typed, 1) != 1 || *typed == CTRL_D)
        return false;
    const char *key = *typed == '\n' ? "Enter" : typed;
    chromium_call(tab, "Input.dispatchKeyEvent",
                  "\"type\":\"keyDown\",\"key\":\"%s\",\"text\":\"%s\"", key, key[1] ? "" : key);
    chromium_call(tab, "Input.dispatchKeyEvent", "\"type\":\"keyUp\",\"key\":\"%s\"", key);
    return true;
}

START_TEST(the_page_is_played_from_this_terminal)
{
    const char *link = getenv("LINK");
    struct termios modes;
    ck_assert_msg(link && tcgetattr(STDIN_FILENO, &modes) == 0, "this needs $LINK and a terminal");
    modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    tcsetattr(STDIN_FILENO, TCSANOW, &modes);

    struct chromium tab;
    chromium_start(&tab);
    chromium_visit(&tab, link, 1100, "dark");
    char *shown = str_clone("");
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    while (poll(&input, 1, POLL_MS) == 0 || pass_key(&tab))
        show_changes(&tab, &shown);
    free(shown);
    chromium_stop(&tab);
}

TEST_MAIN(the_page_is_played_from_this_terminal)
