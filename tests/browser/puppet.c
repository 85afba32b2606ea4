/* A player in Chromium, for a script to steer. Each line of standard input is `go URL`, `press
 * KEY`, `shows TEXT`, `hides TEXT` or `print JAVASCRIPT`, and is answered with `done`. The last
 * first prints `= ` and the string that it yields. A failure ends the output. */
#include <stdio.h>

#include "common/base/str.h"
#include "tests/browser/tab.h"

static void obey(struct chromium *tab, const char *verb, const char *rest)
{
    if (str_equal(verb, "go"))
        chromium_go(tab, rest);
    else if (str_equal(verb, "press"))
        tab_press(tab, rest);
    else if (str_equal(verb, "shows"))
        tab_shows(tab, rest);
    else if (str_equal(verb, "hides"))
        tab_until(tab, "!document.getElementById('screen').innerText.includes(`%s`)", rest);
    else if (str_equal(verb, "print"))
        printf("= %s\n", chromium_evaluate(tab, rest));
    else
        ck_abort_msg("there is no command %s", verb);
}

START_TEST(the_browser_does_as_it_is_told)
{
    struct chromium tab;
    chromium_start(&tab);
    tab_as_desktop(&tab);
    char verb[8];
    char rest[256];
    while (scanf("%7s %255[^\n]", verb, rest) == 2) {
        obey(&tab, verb, rest);
        puts("done");
        fflush(stdout);
    }
    chromium_stop(&tab);
}

TEST_MAIN(the_browser_does_as_it_is_told)
