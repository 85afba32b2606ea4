#include "tests/ui/rig.h"

#include <locale.h>

#include "common/text/utf8.h"
#include "tests/support/view_copy.h"

enum { CODE_FLOOR = 1, CODE_WALL = 2 };

enum { READ_BUTTONS_MS = 400 }; /* One that has just changed ignores a quicker tap. */

__attribute__((format(printf, 2, 3))) static void note(void *context, const char *format, ...)
{
    struct rig *rig = context;
    va_list args;
    va_start(args, format);
    buf_vformat(&rig->asked, format, args);
    va_end(args);
    buf_add_text(&rig->asked, "; ");
}

static int64_t now_ms(void *context)
{
    return ((struct rig *)context)->now_ms;
}

static int utc_offset_s(void *context, int64_t unix_time)
{
    (void)unix_time;
    return ((struct rig *)context)->utc_offset_s;
}

static int acts_unanswered(void *context)
{
    return ((struct rig *)context)->unanswered;
}

static void note_act(struct rig *rig, const struct command *command)
{
    rig->unanswered++;
    *VEC_PUSH(&rig->acts) = *command;
    buf_add_text(&rig->asked, command_names[command->kind]);
    if (command->has_dir)
        buf_format(&rig->asked, " %s", dir_names[command->dir]);
    if (command->item)
        buf_format(&rig->asked, " item %d", command->item);
    if (command->player)
        buf_format(&rig->asked, " player %d", command->player);
    if (command->has_target)
        buf_format(&rig->asked, " %d,%d", command->target.x, command->target.y);
    note(rig, "%s%s", command->force ? " force" : "", command->back ? " back" : "");
}

static void quit(void *context, const char *problem)
{
    ((struct rig *)context)->quit = true;
    note(context, "quit%s%s", problem ? " " : "", problem ? problem : "");
}

static void note_new_run(struct rig *rig, const struct run_options *options)
{
    buf_format(&rig->asked, "new %s/%s/%s/%s", options->kit, options->mode, options->campaign,
               options->seed);
    if (options->cuts)
        buf_format(&rig->asked, " cuts %d", options->cuts);
    note(rig, "%s%s%s", options->daily ? " daily" : "", options->is_private ? " private" : "",
         options->again ? " again" : "");
}

static void note_look(struct rig *rig, const struct look_query *query)
{
    buf_format(&rig->asked, "look %d/%d,%d", query->item, query->at.x, query->at.y);
    if (query->aimed_item)
        buf_format(&rig->asked, " with %d", query->aimed_item);
    note(rig, "%s%s", query->aim ? " " : "", query->aim ? command_names[query->aim] : "");
}

static void note_request(void *context, const struct request *request)
{
    const char *name = request_name(request->type);
    switch (request->type) {
    case REQUEST_HELLO:
        note(context, "hello %s%s%s", request->hello.name, *request->hello.pass ? " " : "",
             request->hello.pass);
        break;
    case REQUEST_PASS:
        note(context, "pass%s", request->pass.replace ? " replace" : "");
        break;
    case REQUEST_NEW:
        note_new_run(context, &request->options);
        break;
    case REQUEST_JOIN:
        note(context, "join %s/%d/%s", request->join.player, (int)request->join.run,
             request->join.kit);
        break;
    case REQUEST_ACT:
        note_act(context, &request->act.command);
        break;
    case REQUEST_LOOK:
        note_look(context, &request->look);
        break;
    case REQUEST_SCORES:
        note(context, "scores %s/%d%s", request->query.board, (int)request->query.offset,
             request->query.best ? " best" : "");
        ((struct rig *)context)->query = request->query;
        break;
    case REQUEST_REPLAY:
        note(context, "replay %d/%d", (int)request->replay.score, request->replay.chunk);
        break;
    case REQUEST_ABANDON:
        note(context, "abandon %d", (int)request->run);
        break;
    case REQUEST_LEAGUE:
        note(context, "league %s", request->league.opts_out ? "out" : "in");
        break;
    case REQUEST_SAY:
        note(context, "say %s", request->text);
        break;
    case REQUEST_WATCH:
    case REQUEST_REMOVE:
    case REQUEST_ADMIT:
        note(context, "%s %s", name, request->player);
        break;
    default:
        note(context, "%s", name);
    }
}

static void build_room(struct view *world)
{
    world->run = RIG_RUN;
    world->floor = 2;
    view_resize(world, (struct size){30, 11});
    for (size_t i = 0; i < size_area(world->size); i++) {
        struct pos pos = size_pos(world->size, i);
        bool inside = rect_holds((struct rect){1, 1, 28, 9}, pos);
        world->cells[i] = (inside ? CODE_FLOOR : CODE_WALL) | CELL_IN_SIGHT;
    }
    *VEC_PUSH(&world->legend) =
        (struct legend_entry){CODE_FLOOR, "floor", {"·", ".", "grey"}, "floor", .plain = true};
    *VEC_PUSH(&world->legend) =
        (struct legend_entry){CODE_WALL, "wall", {"#", "#", "grey"}, "wall", .solid = true};
    world->you = (struct you){.id = RIG_YOU,
                              .x = 5,
                              .y = 5,
                              .hp = 30,
                              .max_hp = 30,
                              .level = 1,
                              .state = "up",
                              .name = "Ada",
                              .colour = "cyan",
                              .kit = "guard",
                              .mode = "classic",
                              .next_xp = 20};
}

struct rig *rig_new(const struct ui_plan *plan)
{
    /* Not ck_assert(), which works only under Check, and the fuzzer uses the rig too. */
    if (!setlocale(LC_CTYPE, "C.UTF-8") && !setlocale(LC_CTYPE, "en_US.UTF-8"))
        ck_abort_msg("no UTF-8 locale");
    struct rig *rig = mem_alloc(1, sizeof *rig);
    rig->port = (struct ui_port){.context = rig,
                                 .now_ms = now_ms,
                                 .utc_offset_s = utc_offset_s,
                                 .send = note_request,
                                 .acts_unanswered = acts_unanswered,
                                 .quit = quit};
    rig->now_ms = 1000;
    settings_default(&rig->settings);
    rig->canvas.utf8 = rig->canvas.symbols = true;
    canvas_resize(&rig->canvas, (struct size){80, 24});
    build_room(&rig->world);
    rig->ui = ui_new(&rig->port, plan, &rig->settings);
    rig_update(rig);
    return rig;
}

struct rig *rig_playing(void)
{
    struct rig *rig =
        rig_new(&(struct ui_plan){.name = "Ada", .goal = UI_GOAL_NEW, .options.kit = "guard"});
    RIG_SEND(rig, REPLY_WELCOME, .welcome = {"Ada", "", "", .run = 0});
    rig_show(rig);
    ASSERT_ASKED(rig, "hello Ada; new guard///; ");
    return rig;
}

void rig_free(struct rig *rig)
{
    ui_free(rig->ui);
    canvas_free(&rig->canvas);
    key_decoder_free(&rig->decoder);
    view_free(&rig->world);
    view_free(&rig->shown);
    view_diff_free(&rig->extra);
    VEC_FREE(&rig->acts);
    buf_free(&rig->asked);
    buf_free(&rig->text);
    free(rig);
}

void rig_update(struct rig *rig)
{
    rig->frame = ui_update(rig->ui, &rig->canvas);
    if (rig->frame.controls)
        rig->controls = *rig->frame.controls;
}

void rig_wait(struct rig *rig, int wait_ms)
{
    /* Woken only when it asks to be, as on a real loop. */
    int64_t end_ms = rig->now_ms + wait_ms;
    while (rig->frame.wake_in_ms >= 0 && rig->now_ms + rig->frame.wake_in_ms <= end_ms) {
        rig->now_ms += int_max(1, rig->frame.wake_in_ms);
        rig_update(rig);
    }
    if (rig->frame.wake_in_ms > 0 && end_ms > rig->now_ms)
        rig->frame.wake_in_ms -= (int)(end_ms - rig->now_ms);
    rig->now_ms = end_ms > rig->now_ms ? end_ms : rig->now_ms;
}

static key_list decode(struct rig *rig, const char *bytes)
{
    key_list keys = {0};
    key_decoder_feed(&rig->decoder, bytes, strlen(bytes), &keys);
    key_decoder_give_up(&rig->decoder, &keys);
    return keys;
}

void rig_type(struct rig *rig, const char *bytes)
{
    key_list keys = decode(rig, bytes);
    VEC_EACH (const struct key, key, &keys) {
        rig_wait(rig, RIG_KEY_GAP_MS);
        ui_keys(rig->ui, key, 1);
        rig_update(rig);
    }
    VEC_FREE(&keys);
}

void rig_burst(struct rig *rig, const char *bytes)
{
    key_list keys = decode(rig, bytes);
    rig_wait(rig, RIG_KEY_GAP_MS);
    ui_keys(rig->ui, keys.at, keys.count);
    rig_update(rig);
    VEC_FREE(&keys);
}

void rig_resize(struct rig *rig, struct size size, bool touch)
{
    canvas_resize(&rig->canvas, size);
    ui_set_touch(rig->ui, touch);
    ui_repaint(rig->ui);
    rig_update(rig);
}

void rig_press(struct rig *rig, struct key key)
{
    rig_wait(rig, RIG_KEY_GAP_MS);
    ui_keys(rig->ui, &key, 1);
    rig_update(rig);
}

void rig_click(struct rig *rig, struct pos at)
{
    rig_press(rig, (struct key){.code = CODE_CLICK, .at = at});
}

int rig_button(const struct rig *rig, const char *label)
{
    for (int i = 0; i < rig->controls.button_count; i++) {
        if (str_equal(rig->controls.buttons[i].label, label))
            return rig->controls.buttons[i].code;
    }
    return CODE_NONE;
}

void rig_press_button(struct rig *rig, const char *label)
{
    rig_wait(rig, READ_BUTTONS_MS);
    for (int page = 0; rig_button(rig, label) == CODE_NONE; page++) {
        if (page == ACTION_COUNT || rig_button(rig, "More") == CODE_NONE)
            ck_abort_msg("no button \"%s\"", label);
        rig_press(rig, (struct key){.code = rig_button(rig, "More")});
    }
    rig_press(rig, (struct key){.code = rig_button(rig, label)});
}

void rig_show(struct rig *rig)
{
    struct view_diff diff = {0};
    view_diff_between(&diff, &rig->shown, &rig->world);
    view_copy(&rig->shown, &rig->world);
    diff.has_ack = rig->extra.has_ack;
    STR_COPY(diff.refused, rig->extra.refused);
    STR_COPY(diff.stop, rig->extra.stop);
    STR_COPY(diff.watching, rig->extra.watching);
    diff.events = rig->extra.events;
    rig->extra = (struct view_diff){0};
    RIG_SEND(rig, REPLY_VIEW, .view = diff);
    view_diff_free(&diff);
    rig_update(rig);
}

void rig_send_replay(struct rig *rig, struct reply_replay replay, frame_list *frames)
{
    struct buf lines = {0};
    VEC_EACH (const struct view_diff, frame, frames)
        reply_write_view(&lines, frame);
    replay.lines = lines;
    RIG_SEND(rig, REPLY_REPLAY, .replay = replay);
    buf_free(&lines);
    replay_frames_free(frames);
}

void rig_answer(struct rig *rig)
{
    ck_assert_int_gt(rig->unanswered--, 0);
    rig->extra.has_ack = true;
    rig_show(rig);
}

uint8_t *rig_cell(struct rig *rig, struct pos pos)
{
    return &rig->world.cells[size_index(rig->world.size, pos)];
}

struct event *rig_add_event(struct rig *rig, const char *kind, const char *text)
{
    struct event *event = VEC_PUSH(&rig->extra.events);
    STR_COPY(event->kind, kind);
    event->text = str_clone(text);
    return event;
}

static struct thing *add_actor(struct rig *rig, const char *name, struct pos pos)
{
    thing_list *things = &rig->world.things;
    int id = things->count > 0 ? things->at[things->count - 1].id + 1 : 10;
    struct thing *thing = VEC_PUSH(things);
    *thing = (struct thing){.id = id, .x = pos.x, .y = pos.y, .hp = 8, .max_hp = 10};
    STR_COPY(thing->name, name);
    return thing;
}

struct thing *rig_add_monster(struct rig *rig, const char *name, struct pos pos)
{
    struct thing *monster = add_actor(rig, name, pos);
    monster->look = (struct appearance){"m", "m", "brown"};
    STR_COPY(monster->kind, "monster");
    STR_COPY(monster->state, "hunting");
    rig->world.you.danger = true;
    return monster;
}

struct thing *rig_add_friend(struct rig *rig, const char *name, struct pos pos)
{
    struct thing *player = add_actor(rig, name, pos);
    player->look = (struct appearance){"@", "@", "pink"};
    STR_COPY(player->kind, "player");
    STR_COPY(player->state, "moving");
    struct thing *friend = VEC_PUSH(&rig->world.party);
    *friend = *player;
    return friend;
}

struct pack_item *rig_add_item(struct rig *rig, const char *name, const char *can)
{
    struct pack_item *item = VEC_PUSH(&rig->world.pack);
    *item = (struct pack_item){
        .id = 100 + (int)rig->world.pack.count, .count = 1, .look = {"!", "!", "red"}};
    STR_COPY(item->name, name);
    STR_COPY(item->can, can);
    return item;
}

static void write_character(struct buf *text, int32_t character)
{
    char bytes[UTF8_BYTES_MAX];
    if (character != 0)
        buf_add(text, bytes, utf8_encode(character, bytes));
}

void rig_write_canvas(const struct canvas *canvas, struct buf *text)
{
    for (size_t i = 0; i < size_area(canvas->size); i++) {
        write_character(text, canvas->cells[i].character);
        for (int mark = 0; mark < CANVAS_MARKS_MAX; mark++)
            write_character(text, canvas->cells[i].marks[mark]);
        if (size_pos(canvas->size, i).x == canvas->size.width - 1)
            buf_add_char(text, '\n');
    }
}

const char *rig_screen(struct rig *rig)
{
    buf_free(&rig->text);
    rig_write_canvas(&rig->canvas, &rig->text);
    return buf_text(&rig->text);
}

const char *rig_take_asked(struct rig *rig)
{
    buf_free(&rig->text);
    rig->text = rig->asked;
    rig->asked = (struct buf){0};
    return buf_text(&rig->text);
}

int rig_count(struct rig *rig, int32_t character)
{
    int count = 0;
    for (size_t i = 0; i < size_area(rig->canvas.size); i++)
        count += rig->canvas.cells[i].character == character;
    return count;
}

struct pos rig_find(struct rig *rig, const char *text)
{
    size_t size = strlen(text);
    for (size_t start = 0; start + size <= size_area(rig->canvas.size); start++) {
        size_t matched = 0;
        while (matched < size && rig->canvas.cells[start + matched].character == text[matched])
            matched++;
        if (matched == size)
            return size_pos(rig->canvas.size, start);
    }
    ck_abort_msg("no \"%s\" on the screen", text);
}

unsigned rig_style_at(const struct rig *rig, struct pos pos)
{
    return rig->canvas.cells[size_index(rig->canvas.size, pos)].style;
}
