/* Random keys, random sizes and a server that talks nonsense, under the sanitizers. Whatever
 * happens, the canvas holds only printable characters. MONKEY_SEEDS=N runs it for longer. */
#include <limits.h>

#include "common/base/rng.h"
#include "tests/ui/rig.h"

enum { SEEDS = 12, STEPS = 400 };

#define PICK(rng, array) (array)[rng_below((rng), (int)COUNT_OF(array))]

static int wild_number(struct rng *rng)
{
    static const int extremes[] = {INT_MIN, INT_MAX, -1, 0, 255, 100000};
    return rng_percent(rng, 25) ? PICK(rng, extremes) : rng_below(rng, 14);
}

static const char *wild_text(struct rng *rng)
{
    static const char *const texts[] = {
        "",
        "monster",
        "player",
        "item",
        "dead",
        "down",
        "up",
        "won",
        "wall",
        "stairsNext",
        "blow",
        "missile",
        "blast",
        "hurt",
        "use,equip,throw,give,drop",
        "new",
        "replay",
        "scores",
        "look",
        "\033]0;x\a\033[2J",
        "日本語の名前はとても長いのでここには入りません",
        "\xcc\x81\xcc\x81\xcc\x81",
        "\xff\xc3",
        "%s%n",
        "a\nb\n\n",
        "wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww",
    };
    return PICK(rng, texts);
}

static void scramble(struct rng *rng, const struct field_table *type, void *record)
{
    for (const struct field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        void *member = (char *)record + field->offset;
        if (field->type == FIELD_TEXT)
            str_copy(member, field->size, wild_text(rng));
        else if (field->type == FIELD_BOOL)
            *(bool *)member = rng_percent(rng, 50);
        else if (field->type == FIELD_INT)
            *(int *)member = wild_number(rng);
        else
            *(int64_t *)member = rng_percent(rng, 10) ? INT64_MAX : wild_number(rng);
    }
}

#define SCRAMBLE_SOME(rng, type, list)                                                             \
    for (int left = rng_below((rng), 5); left > 0; left--)                                         \
    scramble((rng), (type), VEC_PUSH(list))

static void make_wild_event(struct rng *rng, struct event *event)
{
    STR_COPY(event->kind, wild_text(rng));
    event->text = str_clone(wild_text(rng));
    int *numbers[] = {&event->on,   &event->damage, &event->at.x,
                      &event->at.y, &event->from.x, &event->from.y};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        *numbers[i] = wild_number(rng);
    event->has_at = event->has_from = rng_percent(rng, 70);
}

static void make_wild_view(struct rig *rig, struct rng *rng, struct view_diff *diff)
{
    if (rng_percent(rng, 20))
        view_diff_between(diff, NULL, &rig->world);
    if (diff->full && rng_percent(rng, 50)) {
        diff->size.width = rng_range(rng, 30, MAP_SIDE_MAX);
        diff->size.height = rng_range(rng, 11, MAP_SIDE_MAX);
        diff->floor = wild_number(rng);
    }
    scramble(rng, &you_fields, &diff->you);
    diff->you_changed = rng_next(rng);
    diff->has_pack = rng_percent(rng, 30);
    SCRAMBLE_SOME(rng, &pack_item_fields, &diff->pack);
    SCRAMBLE_SOME(rng, &thing_fields, &diff->things);
    SCRAMBLE_SOME(rng, &friend_fields, &diff->party);
    SCRAMBLE_SOME(rng, &legend_fields, &diff->legend);
    VEC_EACH (struct thing, thing, &diff->things)
        thing->changed = ~(field_set)0;
    VEC_EACH (struct thing, friend, &diff->party)
        friend->changed = ~(field_set)0;
    make_wild_event(rng, VEC_PUSH(&diff->events));
}

static void send_view(struct rig *rig, struct rng *rng)
{
    struct view_diff diff = {0};
    make_wild_view(rig, rng, &diff);
    diff.has_ack = rig->unanswered > 0;
    rig->unanswered -= diff.has_ack;
    RIG_SEND(rig, REPLY_VIEW, .view = diff);
    view_diff_free(&diff);
}

static void send_lobby(struct rig *rig, struct rng *rng)
{
    struct lobby lobby = {.online_total = wild_number(rng)};
    SCRAMBLE_SOME(rng, &lobby_run_fields, &lobby.runs);
    SCRAMBLE_SOME(rng, &lobby_player_fields, &lobby.online);
    SCRAMBLE_SOME(rng, &lobby_choice_fields, &lobby.kits);
    SCRAMBLE_SOME(rng, &lobby_choice_fields, &lobby.campaigns);
    RIG_SEND(rig, REPLY_LOBBY, .lobby = lobby);
    lobby_free(&lobby);
}

static void send_scores(struct rig *rig, struct rng *rng)
{
    struct score_page page = {.total = wild_number(rng)};
    SCRAMBLE_SOME(rng, &score_fields, &page.rows);
    if (page.rows.count > 0 && rng_percent(rng, 30))
        RIG_SEND(rig, REPLY_OVER, .over = page.rows.at[0]);
    RIG_SEND(rig, REPLY_SCORES, .scores = page);
    VEC_FREE(&page.rows);
}

static void send_replay(struct rig *rig, struct rng *rng)
{
    int floors[] = {0, INT_MAX, 1};
    struct reply_replay replay = {.score = 5, .floors.at = floors, .player = wild_text(rng)};
    replay.chunk = rng_below(rng, 2);
    replay.floors.count = (size_t)rng_below(rng, 4);
    frame_list frames = {0};
    if (rng_percent(rng, 90))
        view_diff_between(VEC_PUSH(&frames), NULL, &rig->world);
    for (int left = rng_below(rng, 4); left > 0; left--)
        make_wild_view(rig, rng, VEC_PUSH(&frames));
    rig_send_replay(rig, replay, &frames);
}

static void send_words(struct rig *rig, struct rng *rng)
{
    const char *first = wild_text(rng);
    const char *second = wild_text(rng);
    struct look look;
    scramble(rng, &look_fields, &look);
    RIG_SEND(rig, REPLY_LOOK, .look = look);
    RIG_SEND(rig, REPLY_CHAT, .chat = {first, second, "party"});
    if (rng_percent(rng, 30))
        RIG_SEND(rig, REPLY_ERROR, .error = {first, first, .re = second});
    if (rng_percent(rng, 10))
        ui_disconnected(rig->ui, first);
    else if (rng_percent(rng, 30))
        RIG_SEND(rig, REPLY_WELCOME, .welcome = {first, second, second, .run = rng_below(rng, 2)});
}

static void resize(struct rig *rig, struct rng *rng)
{
    const struct size sizes[] = {{1, 1},   {39, 30}, {40, 14}, {44, 30},
                                 {56, 14}, {61, 19}, {80, 24}, {140, 45}};
    canvas_resize(&rig->canvas, PICK(rng, sizes));
    rig->canvas.utf8 = rig->canvas.symbols = rng_percent(rng, 70);
}

static void press(struct rig *rig, struct rng *rng)
{
    struct key key = {.code = rig->settings.bindings.keys[rng_below(rng, ACTION_COUNT)][0]};
    const int others[] = {CODE_ENTER,     CODE_ESCAPE, CODE_CLICK, CODE_RIGHT_CLICK,
                          CODE_SHIFT_TAB, '1',         0x65E5,     CODE_HOVER};
    if (rng_percent(rng, 40) || key.code == 'Q')
        key.code = PICK(rng, others);
    key.at.x = rng_range(rng, -1, 90);
    key.at.y = rng_range(rng, -1, 30);
    ui_keys(rig->ui, &key, 1);
}

/* All that a phone can send, but for text. */
static void touch(struct rig *rig, struct rng *rng)
{
    static const int gestures[] = {CODE_CLICK,    CODE_CLICK,      CODE_CLICK,     CODE_RIGHT_CLICK,
                                   CODE_WHEEL_UP, CODE_WHEEL_DOWN, CODE_WHEEL_LEFT};
    const struct controls *controls = &rig->controls;
    struct key key = {.code = PICK(rng, gestures), .is_low = rng_percent(rng, 50)};
    key.at.x = rng_range(rng, -1, rig->canvas.size.width);
    key.at.y = rng_range(rng, -1, rig->canvas.size.height);
    if (controls->button_count > 0 && rng_percent(rng, 40))
        key.code = controls->buttons[rng_below(rng, controls->button_count)].code;
    else if (controls->has_pad && rng_percent(rng, 20))
        key.code = rng_range(rng, CODE_UP, CODE_PAGE_DOWN);
    if (key.code != action_code(ACTION_QUIT))
        ui_keys(rig->ui, &key, 1);
}

static bool is_printable(const struct canvas *canvas)
{
    for (size_t i = 0; i < size_area(canvas->size); i++) {
        int32_t character = canvas->cells[i].character;
        bool wide_half = character == 0 && size_pos(canvas->size, i).x > 0;
        if (!wide_half && (!key_is_text(character) || (!canvas->utf8 && character > '~')))
            return false;
    }
    return true;
}

static void run_monkey(uint64_t seed, bool only_taps)
{
    static void (*const deeds[])(struct rig *, struct rng *) = {
        send_view,  send_view,  send_view,   send_view,  send_view,
        send_words, send_words, send_scores, send_replay};
    struct rng rng = rng_stream(seed, 0);
    struct rig *rig =
        seed % 6 ? rig_playing() : rig_new(&(struct ui_plan){.goal = UI_GOAL_REPLAY, .score = 5});
    if (only_taps)
        rig_resize(rig, seed % 2 ? (struct size){40, 22} : (struct size){60, 14}, true);
    for (int step = 0; step < STEPS; step++) {
        int luck = rng_below(&rng, 100);
        if (luck < 70)
            (only_taps ? touch : press)(rig, &rng);
        else if (luck < 97)
            PICK(&rng, deeds)(rig, &rng);
        else if (luck < 99)
            resize(rig, &rng);
        else
            send_lobby(rig, &rng);
        rig->now_ms += rng_below(&rng, 400);
        ui_repaint(rig->ui);
        rig_update(rig);
        if (!is_printable(&rig->canvas))
            ck_abort_msg("seed %d, step %d", (int)seed, step);
    }
    rig_free(rig);
}

static void run_monkeys(bool only_taps)
{
    uint64_t seeds = SEEDS;
    const char *wanted = getenv("MONKEY_SEEDS");
    ck_assert(!wanted || str_to_u64(wanted, &seeds));
    for (uint64_t seed = 1; seed <= seeds; seed++)
        run_monkey(seed, only_taps);
}

START_TEST(nothing_crashes_the_ui_or_reaches_the_terminal_as_a_control)
{
    run_monkeys(false);
}

START_TEST(nor_does_anything_that_a_finger_can_do)
{
    run_monkeys(true);
}

TEST_MAIN(nothing_crashes_the_ui_or_reaches_the_terminal_as_a_control,
          nor_does_anything_that_a_finger_can_do)
