#include "client/tty/settings_file.h"
#include "common/os/file.h"
#include "common/os/path.h"
#include "tests/support/scratch.h"
#include "tests/ui/rig.h"

static bool read_text(const char *text, struct settings *settings, struct failure *failure)
{
    char *folder = scratch_make();
    char *path = path_join(folder, "settings.json");
    ck_assert(file_write(path, text, strlen(text), 0600, failure));
    bool ok = settings_file_read(settings, path, failure);
    free(path);
    scratch_remove(folder);
    return ok;
}

START_TEST(every_setting_is_read)
{
    ck_assert_int_eq(key_named("e\xcc\x81"), 0xE9);
    struct settings settings;
    struct failure failure;
    ck_assert(read_text(
        "\xef\xbb\xbf{\"version\": 1, \"keys\": {\"explore\": [\"w\", \"ctrl+x\"]},\r\n"
        "\"preset\": \"WASD\", \"viewport\": \"locked\", \"lockColumn\": \"7\", \"glyphs\": "
        "\"ascii\","
        "\"palette\": \"colourBlind\", \"theme\": \"light\", \"colours\": 16, \"bell\": [\"chat\"],"
        "\"reducedMotion\": \"yes\", \"waitForFriends\": true, \"mouse\": false, \"hints\": false}",
        &settings, &failure));
    ck_assert_int_eq(bindings_find(&settings.bindings, PLACE_GAME, 'w'), ACTION_EXPLORE);
    ck_assert_int_eq(bindings_find(&settings.bindings, PLACE_GAME, CODE_CONTROL('X')),
                     ACTION_EXPLORE);
    ck_assert_int_eq(bindings_find(&settings.bindings, PLACE_GAME, 'o'), ACTION_NONE);
    ck_assert_int_eq(bindings_find(&settings.bindings, PLACE_GAME, 'd'), ACTION_MOVE + DIR_E);
    ck_assert(settings.viewport.mode == VIEWPORT_LOCKED && settings.viewport.lock.x == 7);
    ck_assert(settings.ascii && settings.colour_blind && settings.theme == THEME_LIGHT);
    ck_assert(settings.colours_max == 16 && settings.bells == BELL_CHAT);
    ck_assert(settings.reduced_motion && settings.wait_for_friends);
    ck_assert(!settings.mouse && !settings.hints);

    ck_assert(read_text(" \n", &settings, &failure));
    ck_assert(settings.viewport.mode == VIEWPORT_BORDER && settings.mouse);
}

START_TEST(a_mistake_is_named_with_its_line)
{
    static const char *const cases[][2] = {
        {"{\n\"veiwport\": \"edge\"}", "viewport"},
        {"{\n\"viewport\": \"middle\"}", "centre"},
        {"{\n\"bell\": true,}", "comma"},
        {"{\n\"bell\": [\"ham\"]}", "\"harm\""},
        {"{\n\"colours\": 12}", "256, 16, 8 or 0"},
        {"{\n\"version\": 2}", "newer release"},
        {"{\"keys\": {\n\"explor\": \"o\"}}", "explore"},
        {"{\"keys\": {\n\"explore\": \"Tabb\"}}", "is no key"},
        {"{\"keys\": {\"rest\": \"o\",\n\"look\": \"o\"}}", "both \"rest\" and \"look\""},
        {"{\"keys\": {\n\"rest\": \"Ctrl-Z\"}}", "the terminal keeps"},
        {"{\n\"keys\": {\"menu\": \"Esc\"}}", "\"back\" is left without a key"},
        {"\n[]", "must be an object"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct settings settings;
        struct failure failure;
        ck_assert(!read_text(cases[i][0], &settings, &failure));
        ASSERT_HOLDS(failure.text, "settings.json: line 2");
        ASSERT_HOLDS(failure.text, cases[i][1]);
    }
}

START_TEST(presets_leave_no_action_without_a_key)
{
    for (int preset = PRESET_STANDARD; preset <= PRESET_WASD; preset++) {
        struct bindings bindings;
        bindings_preset(&bindings, preset);
        for (int action = 0; action < ACTION_COUNT; action++) {
            bool diagonal_run = action >= ACTION_RUN && action < ACTION_WAIT && action % 2;
            ck_assert_msg(bindings.keys[action][0] || (preset == PRESET_WASD && diagonal_run),
                          "%s has no key", action_defs[action].name);
        }
    }
}

START_TEST(help_and_hints_follow_the_bindings)
{
    struct rig *rig = rig_playing();
    bindings_clear(&rig->settings.bindings, ACTION_EXPLORE);
    bindings_add(&rig->settings.bindings, ACTION_EXPLORE, key_named("F7"));
    rig_type(rig, "o");
    ASSERT_ASKED(rig, "");
    ASSERT_SHOWS(rig, "F7 explore");
    rig_type(rig, "?");
    ck_assert_int_eq(rig_find(rig, "F7").y, rig_find(rig, "explore").y);
    ASSERT_SHOWS(rig, "quit; nothing is lost");
    rig_free(rig);
}

START_TEST(the_manual_names_every_action)
{
    struct buf manual = {0};
    ck_assert(
        file_read(TEST_SOURCE_DIR "/docs/players/settings.md", FILE_BYTES_MAX, &manual, NULL));
    for (int action = 0; action < ACTION_COUNT; action++) {
        char quoted[NAME_BYTES];
        STR_FORMAT(quoted, "`%s`", action_defs[action].name);
        ck_assert_msg(strstr(buf_text(&manual), quoted), "docs/players/settings.md lacks %s",
                      quoted);
    }
    buf_free(&manual);
}

TEST_MAIN(every_setting_is_read, a_mistake_is_named_with_its_line,
          presets_leave_no_action_without_a_key, help_and_hints_follow_the_bindings,
          the_manual_names_every_action)
