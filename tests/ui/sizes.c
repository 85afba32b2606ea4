/* Every screen, at the sizes of phones and of terminals, with keys and with touch. */
#include "tests/ui/rig.h"

static const struct size sizes[] = {{40, 14}, {40, 20}, {44, 30}, {55, 17}, {56, 14},
                                    {60, 14}, {70, 17}, {80, 24}, {132, 43}};

static const struct score score = {.id = 99,
                                   .rank = 1,
                                   .board = "global",
                                   .player = "Ada",
                                   .xp = 12345,
                                   .killed_by = "Tough Mouse",
                                   .has_replay = true};

static struct rig *at_title(void)
{
    return rig_new(&(struct ui_plan){.name = "Ada", .ask_name = true});
}

static struct rig *in_lobby(void)
{
    struct rig *rig = rig_new(&(struct ui_plan){.name = "Ada"});
    RIG_SEND(rig, REPLY_WELCOME, .welcome = {"Ada", "The Lab", "", .run = 0});
    struct lobby lobby = {.online_total = 2};
    *VEC_PUSH(&lobby.runs) =
        (struct lobby_run){.run = 4, .players = "Bob", .live = true, .campaign = "tower"};
    *VEC_PUSH(&lobby.online) = (struct lobby_player){"Bob", 4, 1, .doing = "playing"};
    *VEC_PUSH(&lobby.kits) = (struct lobby_choice){
        "guard", "Guard",
        "Tough, and good to stand behind. Shields everyone nearby and draws the monsters."};
    *VEC_PUSH(&lobby.kits) = (struct lobby_choice){
        "zap", "Zapper",
        "Hits from afar. A bolt harms and stuns one monster, and recharges friends."};
    RIG_SEND(rig, REPLY_LOBBY, .lobby = lobby);
    lobby_free(&lobby);
    RIG_SEND(rig, REPLY_CHAT, .chat = {"Bob", "come up", "lobby"});
    return rig;
}

static struct rig *in_fight(void)
{
    struct rig *rig = rig_playing();
    rig_add_friend(rig, "Bob", (struct pos){4, 4})->floor = rig->world.floor;
    rig_add_monster(rig, "Ogre", (struct pos){9, 5});
    rig_add_item(rig, "Potion of Espresso", "use,throw,give,drop");
    rig_add_event(rig, "message", "The Ogre wakes.");
    STR_COPY(rig->world.you.statuses, "poisoned");
    rig->world.you.can_shoot = true;
    rig->world.you.turn = 4321;
    rig_show(rig);
    return rig;
}

static struct rig *when_down(void)
{
    struct rig *rig = in_fight();
    STR_COPY(rig->world.you.state, "down");
    rig->world.you.rescue_turns = 12;
    rig_show(rig);
    return rig;
}

static struct rig *after(struct score ending)
{
    struct rig *rig = rig_playing();
    STR_COPY(rig->world.you.state, ending.won ? "won" : "dead");
    rig_show(rig);
    RIG_SEND(rig, REPLY_OVER, .over = ending);
    struct score_page page = {.total = 50, .rows = {.at = &ending, .count = 1}};
    RIG_SEND(rig, REPLY_SCORES, .scores = page);
    rig_update(rig);
    rig_wait(rig, 3000);
    return rig;
}

static struct rig *after_death(void)
{
    return after(score);
}

static struct rig *after_victory(void)
{
    struct score won = score;
    won.won = true;
    return after(won);
}

static struct rig *watching(void)
{
    struct rig *rig = in_lobby();
    rig_type(rig, "w\r");
    STR_COPY(rig->extra.watching, "Bob");
    rig_show(rig);
    return rig;
}

static struct rig *in_replay(void)
{
    struct rig *rig = rig_new(&(struct ui_plan){.goal = UI_GOAL_REPLAY, .score = 5});
    int floor = 2;
    frame_list frames = {0};
    view_diff_between(VEC_PUSH(&frames), NULL, &rig->world);
    rig_send_replay(
        rig,
        (struct reply_replay){.score = 5, .player = "Bob", .floors = {.at = &floor, .count = 1}},
        &frames);
    return rig;
}

/* The texts are chosen from the ends of lines and the foot of the screen, which are cut first. */
static const struct scene {
    struct rig *(*begin)(void);
    const char *keys;
    const char *shows[6];
} scenes[] = {
    {at_title, "", {"What is your name, technician?", "> Ada", "~(___\">"}},
    {in_lobby, "", {"Join Bob", "tower, floor 0", "Leaderboards", "2 online", "come up"}},
    {in_lobby, "n", {"< Guard >", "Seed", "monsters."}},
    {in_lobby, "\r", {"Join Bob", "Zapper", "fewest"}},
    {in_lobby, "D", {"one daily attempt", "Guard"}},
    {in_lobby, "w", {"Watch whom?", "Bob, on floor 1"}},
    {in_lobby, "s/2", {"Filter", "best per player", "Campaign"}},
    {in_fight, "", {"30/30", "Floor 2", "poisoned", "Bob", "Ogre", "The Ogre wakes."}},
    {in_fight, "x", {"Ogre", "forecast."}},
    {in_fight, "f", {"Aim: Ogre"}},
    {in_fight, "i", {"Potion of Espresso", "forecast."}},
    {in_fight, "i\r", {"use", "drop"}},
    {in_fight, "c", {"30 of 30", "Agility", "poisoned", "4321"}},
    {in_fight, "M", {"Messages", "The Ogre wakes."}},
    {in_fight, "thello", {"Say: hello", "30/30"}},
    {in_fight, "m", {"Floor 2", "@"}},
    {in_fight, "p", {"floor 2", "Admit a player to a private run"}},
    {in_fight, "q", {"come back later.", "Help", "Quit"}},
    {in_fight, "qg", {"score.", "Yes, give up"}},
    {in_fight, "?", {"Help"}},
    {when_down, "", {"DOWN! Friends have 12 turns"}},
    {after_death, "", {"Top Technicians", "50 scores", "12345", "Tough Mouse", "1970-01-01"}},
    {after_victory, "", {"Ada has won.", "as usual.", "12345 XP, 0 kills, 0 turns"}},
    {watching, "", {"Watching Bob", "30/30"}},
    {in_replay, "", {"Bob, turn 0, x1, the end"}},
    {in_replay, "f", {"Jump to", "Floor 2"}},
};

static struct rig *stage(const struct scene *scene, struct size size, bool touch)
{
    struct rig *rig = scene->begin();
    rig_resize(rig, size, touch);
    rig_type(rig, scene->keys);
    if (strstr(rig_take_asked(rig), "look"))
        RIG_SEND(
            rig, REPLY_LOOK,
            .look = {.text =
                         "It is large, and has not had its lunch. It hits for 3 to 9, and "
                         "you would hit it two times in three. Last of all comes the forecast."});
    rig_update(rig);
    return rig;
}

static void check_scene(const struct scene *scene, struct size size, bool touch)
{
    struct rig *rig = stage(scene, size, touch);
    for (size_t i = 0; i < COUNT_OF(scene->shows) && scene->shows[i]; i++)
        ck_assert_msg(strstr(rig_screen(rig), scene->shows[i]), "no \"%s\" at %dx%d%s:\n%.1800s",
                      scene->shows[i], size.width, size.height, touch ? " by touch" : "",
                      rig_screen(rig));
    rig_free(rig);
}

START_TEST(every_screen_is_whole_at_every_size)
{
    for (const struct scene *scene = scenes; scene < scenes + COUNT_OF(scenes); scene++) {
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            check_scene(scene, sizes[i], false);
            check_scene(scene, sizes[i], true);
        }
    }
}

START_TEST(two_players_are_two_at_signs_and_the_map_has_most_of_a_narrow_screen)
{
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct rig *rig = in_fight();
        rig_resize(rig, sizes[i], i % 2);
        ck_assert_int_eq(rig_count(rig, '@'), 2);
        if (sizes[i].width == 40 && sizes[i].height == 20) /* All 11 rows of the room. */
            ck_assert_int_eq(rig_count(rig, '#'), 2 * 30 + 2 * 9);
        rig_free(rig);
    }
}

START_TEST(by_touch_every_screen_has_a_button_and_names_no_key)
{
    static const char *const words[] = {"Enter", "Esc", "Arrows", "arrows", "Tab ", "[", " key"};
    for (const struct scene *scene = scenes; scene < scenes + COUNT_OF(scenes); scene++) {
        struct rig *rig = stage(scene, (struct size){44, 60}, true);
        ck_assert_int_gt(rig->controls.button_count, 0);
        for (size_t i = 0; i < COUNT_OF(words); i++)
            ASSERT_HIDES(rig, words[i]);
        rig_free(rig);
    }
}

/* The key that is named from that column of the last row. "Arrows" is none. */
static int key_at(const struct canvas *canvas, int x)
{
    struct key_label name = {{0}};
    const struct canvas_cell *cell =
        &canvas->cells[size_index(canvas->size, (struct pos){x, canvas->size.height - 1})];
    for (size_t i = 0; cell[i].character != ' ' && i + 1 < sizeof name.text; i++)
        name.text[i] = (char)cell[i].character;
    return key_named(name.text);
}

/* What is on the screen and what was asked, after the key. The caller frees it. */
static char *outcome_of(const struct scene *scene, struct size size, struct key key)
{
    struct rig *rig = stage(scene, size, false);
    rig_press(rig, key);
    ui_repaint(rig->ui);
    rig_update(rig);
    struct buf text = {0};
    buf_add_text(&text, rig_take_asked(rig));
    buf_add_text(&text, rig_screen(rig));
    rig_free(rig);
    return text.bytes;
}

/* It finds the hints by how they look, so that one with no hotspot fails. Returns their number. */
static int check_hints(const struct scene *scene, struct size size)
{
    struct rig *rig = stage(scene, size, false);
    int count = 0;
    for (struct pos at = {1, size.height - 1}; at.x < size.width - 1; at.x++) {
        bool begins = rig_style_at(rig, at) == (STYLE_KEY | WASH_TRACK) &&
                      rig_style_at(rig, (struct pos){at.x - 1, at.y}) != rig_style_at(rig, at);
        if (!begins || key_at(&rig->canvas, at.x) == CODE_NONE)
            continue;
        char *typed = outcome_of(scene, size, (struct key){.code = key_at(&rig->canvas, at.x)});
        char *clicked =
            outcome_of(scene, size, (struct key){.code = CODE_CLICK, .at = {at.x + 2, at.y}});
        ck_assert_msg(str_equal(typed, clicked), "column %d of:\n%.1800s", at.x, rig_screen(rig));
        free(typed);
        free(clicked);
        count++;
    }
    rig_free(rig);
    return count;
}

START_TEST(a_click_on_any_hint_does_what_its_key_does)
{
    int count = 0;
    for (const struct scene *scene = scenes; scene < scenes + COUNT_OF(scenes); scene++)
        count +=
            check_hints(scene, (struct size){40, 20}) + check_hints(scene, (struct size){120, 24});
    ck_assert_int_gt(count, 100);
}

START_TEST(a_narrow_row_of_hints_turns_to_the_rest_and_back)
{
    struct rig *rig = rig_playing();
    rig_resize(rig, (struct size){40, 20}, false);
    struct pos mark = {39, 19};
    ASSERT_HIDES(rig, "q menu");
    rig_click(rig, mark);
    ASSERT_HIDES(rig, "o explore");
    rig_click(rig, rig_find(rig, "q menu"));
    rig_click(rig, (struct pos){0, 0});
    ASSERT_SHOWS(rig, "o explore");
    rig_free(rig);
}

TEST_MAIN(every_screen_is_whole_at_every_size,
          two_players_are_two_at_signs_and_the_map_has_most_of_a_narrow_screen,
          by_touch_every_screen_has_a_button_and_names_no_key,
          a_click_on_any_hint_does_what_its_key_does,
          a_narrow_row_of_hints_turns_to_the_rest_and_back)
