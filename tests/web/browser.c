/* The pages in a real browser, with scripts off. SCREENSHOTS=FOLDER saves a picture of each. */
#include "common/base/str.h"
#include "tests/store/disk.h"
#include "tests/support/suite.h"
#include "tests/web/chromium.h"
#include "tests/web/show.h"

/* Yields what is wrong with the page, or its scheme. */
static const char inspection[] =
    "(() => {"
    "  const root = document.documentElement;"
    "  if (root.scrollWidth > innerWidth) return 'wider than the window';"
    "  for (const box of document.querySelectorAll('.card, .map, .tabs'))"
    "    if (box.scrollWidth > box.clientWidth) return box.className + ' is cut off';"
    "  if (document.querySelector('script, #injected, b')) return 'text became markup';"
    "  if (!document.images[0].naturalWidth) return 'no picture';"
    "  if (performance.getEntriesByType('resource').some(r => !r.name.startsWith(origin)))"
    "    return 'loads from elsewhere';"
    "  const style = getComputedStyle(document.body);"
    "  if (style.display != 'flex') return 'no style';"
    "  return parseInt(style.backgroundColor.slice(4)) > 128 ? 'light' : 'dark';"
    "})()";

static const struct page {
    const char *name;
    const char *path;
    const char *words;
} pages[] = {
    {"board", "/", "Playing now"},         {"filtered", "/?board=custom&best=1", SHOW_MARKUP},
    {"player", "/players/Ada", "Nemesis"}, {"story", "/scores/1", "The Rabid Mouse bites you."},
    {"missing", "/scores/0", "no score"},
};

static void inspect(struct chromium *browser, int port, const struct page *page, int width,
                    const char *scheme)
{
    char text[LINE_BYTES];
    STR_FORMAT(text, "http://127.0.0.1:%d%s", port, page->path);
    chromium_visit(browser, text, width, scheme);
    const char *folder = getenv("SCREENSHOTS");
    if (folder) {
        STR_FORMAT(text, "%s/%s-%d-%s.png", folder, page->name, width, scheme);
        chromium_photograph(browser, text);
    }
    const char *verdict = chromium_evaluate(browser, inspection);
    ck_assert_msg(str_equal(verdict, scheme), "%s at %d: %s", page->name, width, verdict);
    const char *words = chromium_evaluate(browser, "document.body.textContent");
    ASSERT_HOLDS(words, page->words);
}

START_TEST(every_page_fits_a_phone_and_a_desktop_in_light_and_dark)
{
    struct chromium browser;
    chromium_start(&browser);
    chromium_allow_scripts(&browser, false);
    disk_install();
    struct show show = show_open(true);
    static const char *const schemes[] = {"light", "dark"};
    for (size_t scheme = 0; scheme < COUNT_OF(schemes); scheme++) {
        for (size_t page = 0; page < COUNT_OF(pages); page++) {
            inspect(&browser, web_port(show.web), &pages[page], 360, schemes[scheme]);
            inspect(&browser, web_port(show.web), &pages[page], 1100, schemes[scheme]);
        }
    }
    chromium_stop(&browser);
    show_close(&show);
}

TEST_MAIN(every_page_fits_a_phone_and_a_desktop_in_light_and_dark)
