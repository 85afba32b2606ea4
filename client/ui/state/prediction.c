#include "client/ui/state/prediction.h"

#include "common/base/str.h"

enum { SUSPENSION_MS = 1000 };

static bool has_obstacle(const struct view *view, struct pos cell)
{
    VEC_EACH (const struct thing, thing, &view->things)
        if (!thing->plain && pos_equal(thing_pos(thing), cell))
            return true;
    return false;
}

static bool is_opened_before(const struct prediction *prediction, const struct sent_action *action,
                             struct pos cell)
{
    for (const struct sent_action *earlier = prediction->sent.at; earlier < action; earlier++)
        if (earlier->opens && pos_equal(pos_step(earlier->to, earlier->command.dir), cell))
            return true;
    return false;
}

/* A step into a wall or a door is predicted too, to go nowhere. Otherwise it would keep those
 * behind it from being shown. */
static bool predict(const struct prediction *prediction, const struct view *view, struct pos from,
                    struct sent_action *action)
{
    if (action->command.kind != COMMAND_MOVE || !view->you.predictable)
        return false;
    struct pos cell = pos_step(from, action->command.dir);
    const struct legend_entry *entry = view_legend(view, view_cell(view, cell));
    if (!entry || !size_holds(view->size, cell) || has_obstacle(view, cell))
        return false;
    if (!entry->plain && !entry->opens && !(entry->solid && words_hold("wall,hole", entry->type)))
        return false;
    action->expect = EXPECT_POSITION;
    action->opens = entry->opens && !is_opened_before(prediction, action, cell);
    action->to = entry->plain || (entry->opens && !action->opens) ? cell : from;
    return true;
}

/* How far the unanswered actions can be followed. */
struct walk {
    struct pos at;
    int steps;
    const struct sent_action *unknown; /* The first that cannot be, or null. */
};

/* An action that could not be predicted when it was sent may be by now, as when its cell has
 * come into sight. */
static struct walk walk(struct prediction *prediction, const struct view *view, int64_t now_ms)
{
    struct walk walk = {.at = view_you(view)};
    bool suspended = now_ms < prediction->suspended_until_ms;
    VEC_EACH (struct sent_action, action, &prediction->sent) {
        if (action->expect == EXPECT_SKIP)
            continue;
        bool known = action->expect == EXPECT_POSITION
                         ? pos_equal(action->to, walk.at) || !has_obstacle(view, action->to)
                         : !suspended && predict(prediction, view, walk.at, action);
        if (!known) {
            walk.unknown = action;
            break;
        }
        walk.at = action->to;
        walk.steps++;
    }
    return walk;
}

void prediction_add(struct prediction *prediction, const struct view *view, struct command *command,
                    int64_t now_ms)
{
    struct walk before = walk(prediction, view, now_ms);
    if (command->kind == COMMAND_MOVE && before.steps > 0 && !before.unknown)
        command->only_if = (struct precondition){.has_from = true, .from = before.at};
    *VEC_PUSH(&prediction->sent) = (struct sent_action){.command = *command, .sent_ms = now_ms};
}

bool prediction_retire(struct prediction *prediction, int unanswered, struct sent_action *answered)
{
    bool any = false;
    for (; (int)prediction->sent.count > int_max(unanswered, 0); any = true) {
        *answered = prediction->sent.at[0];
        VEC_REMOVE(&prediction->sent, 0);
    }
    return any;
}

bool prediction_verify(struct prediction *prediction, const struct sent_action *answered,
                       const struct view *view, struct game_changes changes, int64_t now_ms)
{
    if (answered->expect != EXPECT_POSITION ||
        (!changes.new_floor && pos_equal(answered->to, view_you(view)))) {
        if (answered->command.kind == COMMAND_MOVE &&
            pos_equal(pos_step(changes.from, answered->command.dir), view_you(view)))
            prediction->suspended_until_ms = 0;
        return true;
    }
    prediction->suspended_until_ms = now_ms + SUSPENSION_MS;
    bool skipped = true;
    VEC_EACH (struct sent_action, action, &prediction->sent) {
        skipped &= action->command.only_if.has_from;
        action->opens = false;
        action->expect = skipped ? EXPECT_SKIP : EXPECT_ANYTHING;
    }
    return false;
}

void prediction_note_stop(struct prediction *prediction)
{
    VEC_EACH (struct sent_action, action, &prediction->sent) {
        if (!action->command.only_if.continues)
            return;
        action->expect = EXPECT_SKIP;
    }
}

int prediction_count_pending(const struct prediction *prediction)
{
    int count = 0;
    VEC_EACH (const struct sent_action, action, &prediction->sent)
        count += action->expect != EXPECT_SKIP;
    return count;
}

/* The server chooses whom `fight` strikes. So with several monsters at hand, the swing is shown on
 * the player. */
static bool find_swing(const struct view *view, struct pos from, const struct command *command,
                       struct pos *cell)
{
    if (command->has_target && (command->kind == COMMAND_SHOOT || command->kind == COMMAND_THROW ||
                                command->kind == COMMAND_ABILITY)) {
        *cell = command->target;
        return size_holds(view->size, *cell);
    }
    bool fights = command->kind == COMMAND_FIGHT && (command->force || !view->you.low_health);
    int count = 0;
    VEC_EACH (const struct thing, thing, &view->things) {
        struct pos at = thing_pos(thing);
        bool is_target =
            fights ? size_holds(view->size, at) && pos_distance(from, at) == 1
                   : command->kind == COMMAND_MOVE && pos_equal(at, pos_step(from, command->dir));
        if (is_target && str_equal(thing->kind, "monster"))
            *cell = count++ == 0 ? at : from;
    }
    return count > 0;
}

struct display prediction_display(struct prediction *prediction, const struct view *view,
                                  int64_t now_ms)
{
    struct walk ahead = walk(prediction, view, now_ms);
    if (ahead.steps > 0)
        prediction->trail = (struct trail){0};
    const struct trail_step *behind = trail_advance(&prediction->trail, now_ms);
    struct display display = {.you = behind ? behind->from : ahead.at};
    display.is_displaced = !pos_equal(display.you, view_you(view));
    display.is_swinging =
        ahead.unknown && find_swing(view, ahead.at, &ahead.unknown->command, &display.swing);
    return display;
}

int64_t prediction_next_change_ms(const struct prediction *prediction)
{
    return prediction->trail.count > 0 ? prediction->trail.steps[0].until_ms : 0;
}
