/* For tests/e2e/screenshot: opens $LINK as a phone does, and once the game shows, saves a picture
 * of it as $PICTURE. It is no part of the test suite, and uses Check only for the tests' browser.
 */
#include <stdlib.h>

#include "tests/browser/tab.h"

START_TEST(a_phone_is_photographed)
{
    const char *link = getenv("LINK");
    const char *picture = getenv("PICTURE");
    ck_assert_msg(link && picture, "set LINK and PICTURE");
    struct chromium tab;
    chromium_start(&tab);
    tab_as_phone(&tab, 375, 667);
    chromium_go(&tab, link);
    tab_shows(&tab, "Health");
    chromium_photograph(&tab, picture);
    chromium_stop(&tab);
}

TEST_MAIN(a_phone_is_photographed)
