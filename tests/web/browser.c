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
    "  const all = query => [...document.querySelectorAll(query)].filter(e => e.offsetHeight);"
    "  for (const box of all('.card, .map, .tabs'))"
    "    if (box.scrollWidth > box.clientWidth) return box.className + ' is cut off';"
    "  if (all('.map').some(map => parseFloat(getComputedStyle(map).fontSize) < 11))"
    "    return 'the map is too small';"
    "  for (const target of innerWidth < 500 ? all('nav a, header a, button, select, summary') : "
    "[])"
    "    if (target.offsetHeight < 44) return target.textContent + ' is too small to tap';"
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
    {"board", "/", "Playing now"},
    {"filtered", "/?board=custom&best=1", SHOW_MARKUP},
    {"player", "/players/Ada", "Nemesis"},
    {"story", "/scores/1", "The Rabid Mouse bites you."},
    {"daily", "/?board=daily", "Earlier towers"},
    {"day", "/?board=daily&day=2024-10-04", "Won by"},
    {"search", "/?search=zoe", "On every board"},
    {"league", "/?board=league", "The Annexe"},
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

START_TEST(going_back_brings_back_the_form_of_those_rows)
{
    struct chromium chromium;
    struct chromium *browser = &chromium;
    chromium_start(browser);
    disk_install();
    struct show show = show_open(true);
    char url[LINE_BYTES];
    STR_FORMAT(url, "http://127.0.0.1:%d/?kit=zap", web_port(show.web));
    chromium_go(browser, url);
    chromium_evaluate(browser, "document.forms[0].search.focus(), ''");
    chromium_call(browser, "Input.insertText", "\"text\":\"bob\"");
    chromium_evaluate(browser,
                      "document.forms[0].kit.value = 'mend', document.forms[0].submit(), ''");
    chromium_await(browser, "/mend/.test(location.search) && document.readyState == 'complete'");
    chromium_evaluate(browser, "history.back(), ''");
    chromium_await(browser, "/zap/.test(location.search) && document.readyState == 'complete'");
    ck_assert_str_eq(
        chromium_evaluate(browser, "document.forms[0].search.value + document.forms[0].kit.value"),
        "zap");
    chromium_stop(browser);
    show_close(&show);
}

START_TEST(every_page_fits_a_phone_and_a_desktop_in_light_and_dark)
{
    struct chromium browser;
    chromium_start(&browser);
    chromium_allow_scripts(&browser, false);
    disk_install();
    struct show show = show_open(true);
    static const char *const schemes[] = {"light", "dark"};
    for (size_t page = 0; page < COUNT_OF(pages); page++) {
        inspect(&browser, web_port(show.web), &pages[page], 360, schemes[page % 2]);
        inspect(&browser, web_port(show.web), &pages[page], 1100, schemes[!(page % 2)]);
    }
    chromium_stop(&browser);
    show_close(&show);
}

TEST_MAIN(going_back_brings_back_the_form_of_those_rows,
          every_page_fits_a_phone_and_a_desktop_in_light_and_dark)
