/* Whatever keeps a browser out gets a sentence with its cause and its cure. */
#include "common/base/str.h"
#include "tests/browser/tab.h"

static void open_link(struct chromium *tab, const struct lab *lab, const char *code)
{
    tab_open(tab, lab, "/#%s", code);
}

static void give_name(struct chromium *tab, const char *name)
{
    tab_shows(tab, "What is your name");
    tab_insert(tab, name);
    tab_press(tab, "Enter");
}

/* Opens the link in a browser that this script has changed. */
static void open_without(struct chromium *tab, const struct lab *lab, const char *script)
{
    const struct json_node *added =
        chromium_call(tab, "Page.addScriptToEvaluateOnNewDocument", "\"source\":\"%s\"", script);
    char id[WORD_BYTES];
    STR_COPY(id, json_text(json_member(added, "identifier")));
    open_link(tab, lab, tab_invite_code(lab));
    chromium_call(tab, "Page.removeScriptToEvaluateOnNewDocument", "\"identifier\":\"%s\"", id);
}

static void try_lacking_browsers(struct chromium *tab, const struct lab *lab)
{
    chromium_allow_scripts(tab, false);
    open_link(tab, lab, tab_invite_code(lab));
    tab_explains(tab, "needs JavaScript, which is off in this browser. Allow it");
    chromium_allow_scripts(tab, true);
    chromium_go(tab, "about:blank");

    open_without(tab, lab, "delete window.WebAssembly");
    tab_explains(tab, "has no WebAssembly");
    chromium_go(tab, "about:blank");
    open_without(tab, lab, "Storage.prototype.setItem = () => { throw new Error() }");
    tab_explains(tab, "does not let the game save your key");
    tab_until(tab, "location.hash.length > 1"); /* So the link can go to another browser. */
    chromium_go(tab, "about:blank");
}

static void try_bad_links(struct chromium *tab, const struct lab *lab)
{
    char code[INVITE_CODE_BYTES];
    STR_FORMAT(code, "%.40s", tab_invite_code(lab));
    open_link(tab, lab, code);
    tab_explains(tab, "cut short: its code has 40 of 81 characters. Copy the whole link");

    STR_COPY(code, tab_invite_code(lab));
    code[60] = code[60] == 'a' ? 'b' : 'a';
    open_link(tab, lab, code);
    give_name(tab, "Ada");
    tab_explains(tab, "Ask the host for the current");

    tab_open(tab, lab, "/?replay=1x");
    tab_explains(tab, "link to a replay is damaged");
}

static void try_bad_storage(struct chromium *tab, const struct lab *lab)
{
    tab_until(tab, "localStorage.mischief = '{\"version\":2}'");
    tab_open(tab, lab, "/");
    tab_explains(tab, "newer Mischief");
    tab_until(tab, "localStorage.mischief === '{\"version\":2}'");

    tab_until(tab,
              "localStorage.mischief = JSON.stringify({version: 1, settings: '{\"theme\":7}'})");
    tab_open(tab, lab, "/");
    tab_explains(tab, "Mend your settings");
    tab_until(tab, "!settings.hidden");

    tab_until(tab, "localStorage.mischief = '{\"version\":1,\"acc'");
    tab_open(tab, lab, "/");
    tab_shows(tab, "What is your name");
    tab_until(tab, "localStorage['mischief.damaged'] === '{\"version\":1,\"acc'");
}

/* Ada has a name here, by the first invite. */
static void try_an_old_link(struct chromium *tab, struct lab *lab)
{
    char old[INVITE_CODE_BYTES];
    STR_COPY(old, tab_invite_code(lab));
    ck_assert_int_eq(LAB_ADMIN(lab, "invite", "--rotate"), 0);
    ck_assert_int_eq(LAB_ADMIN(lab, "invite"), 0);
    char current[INVITE_CODE_BYTES];
    STR_FORMAT(current, "%.*s", (int)strlen(old), strrchr(lab->output.bytes, '/') + 1);

    const char *const codes[] = {current, old};
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        chromium_go(tab, "about:blank");
        open_link(tab, lab, codes[i]);
        tab_shows(tab, "Lobby");
        tab_until(tab, "JSON.parse(localStorage.mischief).invite === '%s'", current);
    }
}

START_TEST(each_obstacle_has_its_sentence)
{
    struct lab *lab = arena_open();
    struct chromium tab;
    chromium_start(&tab);
    tab_as_desktop(&tab);
    try_lacking_browsers(&tab, lab);
    try_bad_links(&tab, lab);
    try_bad_storage(&tab, lab);

    /* A full stop from the sentence around a link is no obstacle. */
    tab_open(&tab, lab, "/#%s.", tab_invite_code(lab));
    give_name(&tab, "Ada");
    tab_shows(&tab, "Lobby");
    try_an_old_link(&tab, lab);
    ck_assert_int_eq(LAB_ADMIN(lab, "ban", "Ada"), 0);
    tab_explains(&tab, "banned");
    tab_open(&tab, lab, "/");
    tab_explains(&tab, "banned");
    chromium_stop(&tab);
    lab_close(lab);
}

TEST_MAIN(each_obstacle_has_its_sentence)
