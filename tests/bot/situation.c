#include "tests/bot/tactics.h"

enum { THREAT_RADIUS = 7 };

static bool is_threat(const struct thing *thing)
{
    return str_equal(thing->kind, "monster") && !str_equal(thing->state, "asleep") &&
           !str_equal(thing->state, "fleeing");
}

int threats_within(const struct situation *now, struct pos pos, int radius)
{
    int count = 0;
    VEC_EACH (const struct thing, thing, &now->view->things)
        count += pos_distance(thing_pos(thing), pos) <= radius && is_threat(thing);
    return count;
}

bool is_floor(const struct situation *now, struct pos pos)
{
    const struct legend_entry *entry = view_legend(now->view, view_cell(now->view, pos));
    return entry && !entry->solid;
}

bool is_walkable(const struct situation *now, struct pos pos)
{
    VEC_EACH (const struct thing, thing, &now->view->things)
        if (pos_equal(thing_pos(thing), pos) &&
            words_hold("chest,vending,signpost,lever,npc", thing->type))
            return false;
    return is_floor(now, pos);
}

bool is_here(const struct situation *now, const struct thing *friend)
{
    return friend->floor == now->view->floor && !words_hold("away,dead,won", friend->state);
}

static void count_threats(struct situation *now)
{
    VEC_EACH (const struct thing, thing, &now->view->things) {
        int distance = distance_to(now, thing);
        if (distance > THREAT_RADIUS || !is_threat(thing))
            continue;
        now->threats++;
        now->adjacent += distance == 1;
        now->threat_hp += thing->hp;
        if (!now->nearest || distance < distance_to(now, now->nearest))
            now->nearest = thing;
        if (!now->strongest || thing->hp > now->strongest->hp)
            now->strongest = thing;
    }
}

struct situation situation_of(const struct view *view, struct memory *memory)
{
    struct situation now = {
        .view = view,
        .you = &view->you,
        .memory = memory,
        .pos = {view->you.x, view->you.y},
        .health_percent = 100 * view->you.hp / int_max(view->you.max_hp, 1),
        .poisoned = strstr(view->you.statuses, "poisoned") != NULL,
    };
    if (view->you.danger)
        count_threats(&now);
    /* Whoever came first leads, so that a bot follows the person who invited it. */
    VEC_EACH (const struct thing, friend, &view->party)
        if (!now.leader && friend->id < view->you.id &&
            !words_hold("down,away,dead,won", friend->state))
            now.leader = friend;
    return now;
}

const struct pack_item *pack_with_effect(const struct situation *now, const char *effects)
{
    VEC_EACH (const struct pack_item, item, &now->view->pack)
        if (item->effect[0] && words_hold(effects, item->effect) && words_hold(item->can, "use"))
            return item;
    return NULL;
}

const struct pack_item *pack_unknown(const struct situation *now, const char *type)
{
    VEC_EACH (const struct pack_item, item, &now->view->pack)
        if (item->unknown && str_equal(item->type, type))
            return item;
    return NULL;
}
