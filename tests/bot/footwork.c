/* Where to stand in a fight. */
#include "tests/bot/tactics.h"

enum { RETREAT_STEPS_MAX = 5, RETREAT_TURNS_MAX = 8 };

static bool is_under_blow(const struct situation *now, struct pos pos)
{
    VEC_EACH (const struct thing, thing, &now->view->things)
        if (pos_equal(thing_pos(thing), pos) && str_equal(thing->type, "blow"))
            return true;
    return false;
}

static bool is_free(const struct situation *now, struct pos pos)
{
    VEC_EACH (const struct thing, thing, &now->view->things)
        if (pos_equal(thing_pos(thing), pos) && !str_equal(thing->kind, "item") &&
            !words_hold("torch,pointer,remains", thing->type))
            return false;
    return is_floor(now, pos);
}

bool dodge(const struct situation *now, struct command *command)
{
    if (!is_under_blow(now, now->pos))
        return false;
    enum dir best = DIR_NONE;
    int best_cost = 0;
    for (enum dir dir = DIR_N; dir < DIR_NONE; dir++) {
        struct pos pos = pos_step(now->pos, dir);
        /* Beside one enemy is best, since the next turn is then a blow. */
        int cost = abs(2 * threats_within(now, pos, 1) - 2);
        if (is_free(now, pos) && (best == DIR_NONE || cost < best_cost)) {
            best = dir;
            best_cost = cost;
        }
    }
    return order_move(command, best);
}

/* With walls on two opposite sides, as in a doorway or a hallway. */
static bool is_narrow(const struct situation *now, struct pos pos)
{
    return (!is_floor(now, pos_step(pos, DIR_N)) && !is_floor(now, pos_step(pos, DIR_S))) ||
           (!is_floor(now, pos_step(pos, DIR_E)) && !is_floor(now, pos_step(pos, DIR_W)));
}

/* The first step to the nearest narrow place that it can reach before any enemy. */
static enum dir way_to_narrows(const struct situation *now)
{
    enum { SIDE = 2 * RETREAT_STEPS_MAX + 1 };
    struct visit {
        struct pos pos;
        enum dir first;
        int steps;
    } queue[SIDE * SIDE] = {{now->pos, DIR_NONE, 0}};
    bool seen[SIDE][SIDE] = {[RETREAT_STEPS_MAX][RETREAT_STEPS_MAX] = true};
    int count = 1;
    for (int i = 0; i < count && queue[i].steps < RETREAT_STEPS_MAX; i++)
        for (enum dir dir = DIR_N; dir < DIR_NONE; dir++) {
            struct visit next = {pos_step(queue[i].pos, dir), i == 0 ? dir : queue[i].first,
                                 queue[i].steps + 1};
            bool *was_seen = &seen[next.pos.y - now->pos.y + RETREAT_STEPS_MAX]
                                  [next.pos.x - now->pos.x + RETREAT_STEPS_MAX];
            if (*was_seen || !is_free(now, next.pos) || threats_within(now, next.pos, next.steps))
                continue;
            if (is_narrow(now, next.pos))
                return next.first;
            *was_seen = true;
            queue[count++] = next;
        }
    return DIR_NONE;
}

/* Meets a crowd where it can come only one at a time, and lets a hunter take the last step, so as
 * to strike first. A party is better off in the open. */
bool retreat(const struct situation *now, struct command *command)
{
    if (!now->nearest || now->adjacent || !str_equal(now->nearest->state, "hunting") ||
        now->memory->retreat_turns >= RETREAT_TURNS_MAX)
        return false;
    VEC_EACH (const struct thing, friend, &now->view->party)
        if (is_here(now, friend) && threats_within(now, thing_pos(friend), 1) > 0)
            return false;
    bool is_crowd = now->threats >= 2 && now->view->party.count == 0;
    if (!(is_crowd && !is_narrow(now, now->pos) && order_move(command, way_to_narrows(now)))) {
        if (!is_crowd && distance_to(now, now->nearest) != 2)
            return false;
        *command = (struct command){.kind = COMMAND_WAIT};
    }
    /* Harm from afar means that the enemy has no need to come. */
    now->memory->retreat_turns += now->memory->recent_harm > 0 ? RETREAT_TURNS_MAX / 2 : 1;
    return true;
}
