#include "tests/browser/tab.h"

#include <unistd.h>

#include "common/base/str.h"

enum { PATIENCE_POLLS = 1500, POLL_US = 20000 };

static void emulate(struct chromium *tab, int width, int height, const char *density, bool touch)
{
    const char *truth = touch ? "true" : "false";
    chromium_call(tab, "Emulation.setDeviceMetricsOverride",
                  "\"width\":%d,\"height\":%d,\"deviceScaleFactor\":%s,\"mobile\":%s", width,
                  height, density, truth);
    chromium_call(tab, "Emulation.setTouchEmulationEnabled", "\"enabled\":%s", truth);
}

void tab_as_desktop(struct chromium *tab)
{
    emulate(tab, 1100, 640, "1.25", false);
}

void tab_as_phone(struct chromium *tab, int width, int height)
{
    emulate(tab, width, height, "2", true);
}

void tab_open(struct chromium *tab, const struct lab *lab, const char *format, ...)
{
    struct buf url = {0};
    buf_format(&url, "http://127.0.0.1:%d", lab->address.port);
    va_list arguments;
    va_start(arguments, format);
    buf_vformat(&url, format, arguments);
    va_end(arguments);
    chromium_go(tab, url.bytes);
    buf_free(&url);
}

const char *tab_invite_code(const struct lab *lab)
{
    return strrchr(lab->invite, '/') + 1;
}

void tab_until(struct chromium *tab, const char *format, ...)
{
    struct buf condition = {0};
    buf_add_text(&condition, "String(Boolean(");
    va_list arguments;
    va_start(arguments, format);
    buf_vformat(&condition, format, arguments);
    va_end(arguments);
    buf_add_text(&condition, "))");
    for (int polls = 0; !str_equal(chromium_evaluate(tab, condition.bytes), "true"); polls++) {
        if (polls == PATIENCE_POLLS) {
            fprintf(stderr, "%s\n", chromium_evaluate(tab, "document.body.innerText"));
            ck_abort_msg("the page above never had %s", condition.bytes);
        }
        usleep(POLL_US);
    }
    buf_free(&condition);
}

void tab_shows(struct chromium *tab, const char *text)
{
    tab_until(tab, "notice.hidden && document.getElementById('screen').innerText.includes(`%s`)",
              text);
}

void tab_explains(struct chromium *tab, const char *text)
{
    tab_until(tab, "!notice.hidden && notice.innerText.includes(`%s`)", text);
}

void tab_press(struct chromium *tab, const char *key)
{
    chromium_call(tab, "Input.dispatchKeyEvent",
                  "\"type\":\"keyDown\",\"key\":\"%s\",\"text\":\"%s\"", key, key[1] ? "" : key);
    chromium_call(tab, "Input.dispatchKeyEvent", "\"type\":\"keyUp\",\"key\":\"%s\"", key);
}

void tab_insert(struct chromium *tab, const char *text)
{
    chromium_call(tab, "Input.insertText", "\"text\":\"%s\"", text);
}

/* At the middle of the rectangle that the page has in `aim`. It does not wait, since a finger that
 * a slow machine kept down would be a hold. */
static void touch_aim(struct chromium *tab)
{
    char point[LINE_BYTES];
    STR_COPY(point, chromium_evaluate(tab, "JSON.stringify({x: aim.x + aim.width / 2,"
                                           "                y: aim.y + aim.height / 2})"));
    chromium_post(tab, "Input.dispatchTouchEvent", "\"type\":\"touchStart\",\"touchPoints\":[%s]",
                  point);
}

static void lift(struct chromium *tab)
{
    chromium_call(tab, "Input.dispatchTouchEvent", "\"type\":\"touchEnd\",\"touchPoints\":[]");
}

void tab_tap_button(struct chromium *tab, const char *label)
{
    tab_until(tab,
              "window.aim = [...document.querySelectorAll('button:enabled, a')].find(button =>"
              "  button.offsetParent && (button.ariaLabel || button.textContent) === `%s`"
              ")?.getBoundingClientRect()",
              label);
    touch_aim(tab);
    lift(tab);
}

static void aim_at_text(struct chromium *tab, const char *text, int cells_east)
{
    tab_until(tab,
              "window.aim = (text => {"
              "  const rows = [...document.getElementById('screen').children];"
              "  const row = rows.find(row => row.textContent.includes(text));"
              "  if (!row) return null;"
              "  const width = parseFloat(stage.style.getPropertyValue('--cell-width'));"
              "  const {x, y, height} = row.getBoundingClientRect();"
              "  return {x: x + (row.textContent.indexOf(text) + %d) * width, y, width, height};"
              "})(`%s`)",
              cells_east, text);
}

void tab_tap_text(struct chromium *tab, const char *text, int cells_east)
{
    aim_at_text(tab, text, cells_east);
    touch_aim(tab);
    lift(tab);
}

void tab_hold_text(struct chromium *tab, const char *text, int cells_east, const char *awaited)
{
    aim_at_text(tab, text, cells_east);
    touch_aim(tab);
    tab_shows(tab, awaited);
    lift(tab);
}

static bool sees_friend_at(const struct peer *peer, int x, int y)
{
    VEC_EACH (const struct thing, thing, &peer->view.things) {
        if (str_equal(thing->kind, "player"))
            return thing->x == x && thing->y == y;
    }
    return false;
}

void friend_comes_to(struct peer *peer, int x, int y)
{
    for (int polls = 0; !sees_friend_at(peer, x, y); polls++) {
        ck_assert_msg(polls < PATIENCE_POLLS, "no friend came to (%d,%d)", x, y);
        usleep(POLL_US);
        peer_catch_up(peer);
    }
}
