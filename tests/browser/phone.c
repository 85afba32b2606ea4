/* The browser client by touch alone, upright and sideways. */
#include "tests/browser/tab.h"

static void check_the_layout(struct chromium *tab)
{
    tab_until(tab, "(boxes => boxes.length > 9 && boxes.every(box => box.width >= 44"
                   "  && box.height >= 44 && box.left >= 0 && box.top >= 0"
                   "  && box.right <= innerWidth && box.bottom <= innerHeight))"
                   "([...game.querySelectorAll('button')].filter(button => button.offsetParent)"
                   "  .map(button => button.getBoundingClientRect()))");
    tab_until(tab, "document.documentElement.scrollWidth <= innerWidth");
    tab_until(tab,
              "(screen => screen.offsetWidth > stage.offsetWidth - 10"
              "  && screen.offsetWidth <= stage.offsetWidth"
              "  && screen.offsetHeight <= stage.offsetHeight)(document.getElementById('screen'))");
}

static void walk_a_ring(struct chromium *tab, struct peer *bob)
{
    static const struct {
        const char *label;
        int x, y;
    } steps[] = {{"North-east", 4, 1}, {"South-east", 5, 2}, {"South-west", 4, 3},
                 {"North-west", 3, 2}, {"North", 3, 1},      {"East", 4, 1},
                 {"South", 4, 2},      {"West", 3, 2}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        tab_tap_button(tab, steps[i].label);
        friend_comes_to(bob, steps[i].x, steps[i].y);
    }
}

START_TEST(a_phone_plays_by_touch_alone)
{
    struct lab *lab = arena_open();
    struct peer *bob = arena_enter(lab, "Bob", NEW_ARENA);
    struct chromium tab;
    chromium_start(&tab);
    tab_as_phone(&tab, 360, 640);
    tab_open(&tab, lab, "/#%s", tab_invite_code(lab));
    tab_tap_button(&tab, "Keyboard");
    tab_until(&tab, "document.activeElement === entry");
    /* A phone's keyboard is still composing the name when the button is tapped. */
    chromium_call(&tab, "Input.imeSetComposition",
                  "\"text\":\"Zoë\",\"selectionStart\":3,\"selectionEnd\":3");
    tab_tap_button(&tab, "Go on");
    tab_tap_text(&tab, "Join Bob", 0);
    tab_tap_button(&tab, "Join");
    tab_shows(&tab, "Health");
    tab_until(&tab, "document.activeElement !== entry");
    check_the_layout(&tab);

    /* The middle row of the room is the only one with nothing in it. */
    peer_act(bob, "'do':'travel','x':7,'y':1,'steps':16");
    tab_hold_text(&tab, ">", 0, "tairs");
    tab_tap_button(&tab, "Back");
    tab_tap_text(&tab, "#·······#", 3);
    friend_comes_to(bob, 3, 2);
    walk_a_ring(&tab, bob);

    tab_until(&tab, "navigator.clipboard.writeText = async text => window.copied = text");
    tab_tap_text(&tab, "[Copy]", 2);
    tab_until(&tab,
              "copied.replace(/-/g, '') === JSON.parse(localStorage.mischief).accounts[0].pass");

    tab_as_phone(&tab, 740, 320);
    check_the_layout(&tab);
    tab_tap_button(&tab, "Call");
    tab_tap_text(&tab, "Talk", 0);
    tab_until(&tab, "document.activeElement === entry");
    /* The keyboard leaves room for a few rows, and autocorrection replaces a word. */
    tab_as_phone(&tab, 740, 120);
    tab_insert(&tab, "teh");
    tab_until(&tab, "(entry.setSelectionRange(1, 4), true)");
    tab_insert(&tab, "the end");
    tab_until(&tab,
              "(box => box.top >= 0 && box.bottom <= innerHeight)(caret.getBoundingClientRect())");
    tab_tap_button(&tab, "Send");
    const struct reply_chat *chat = &peer_expect(bob, REPLY_CHAT)->chat;
    ck_assert_str_eq(chat->from, "Zoë");
    ck_assert_str_eq(chat->text, "the end");

    chromium_stop(&tab);
    peer_close(bob);
    lab_close(lab);
}

TEST_MAIN(a_phone_plays_by_touch_alone)
