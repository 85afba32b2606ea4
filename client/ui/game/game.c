#include "client/ui/game/game.h"

#include "client/ui/draw/style.h"
#include "common/base/str.h"

static unsigned event_style(const struct event *event)
{
    if (str_equal(event->tone, "harm"))
        return INK_RED;
    if (str_equal(event->tone, "good"))
        return INK_GREEN;
    if (str_equal(event->tone, "warning"))
        return INK_ORANGE;
    return str_equal(event->kind, "sign") ? INK_YELLOW : INK_TEXT;
}

static bool brings_monster(const struct view *view, const struct view_diff *diff)
{
    VEC_EACH (const struct thing, thing, &diff->things) {
        if (str_equal(thing->kind, "monster") && !thing_find(&view->things, thing->id))
            return true;
    }
    return false;
}

/* In a `first` view everything is a discovery, and a list of them would bury the opening words. */
static void log_events(struct scene *scene, const struct view_diff *diff, bool first)
{
    bool told = false;
    VEC_EACH (const struct event, event, &diff->events) {
        if (!event->text || !*event->text)
            continue;
        told = true;
        if (str_equal(event->kind, "refusal"))
            STR_COPY(scene->refusal, event->text);
        else if (!first || !str_equal(event->kind, "discovery"))
            message_log_add(&scene->log, "", event_style(event), event->text);
    }
    if (diff->refused[0] && !told)
        STR_COPY(scene->refusal, diff->refused);
}

struct scene_news scene_apply(struct scene *scene, const struct view_diff *diff, int64_t now_ms)
{
    struct view *view = &scene->view;
    const struct you before = view->you;
    struct scene_news news = {0};
    news.new_character =
        diff->full && (!view->cells || diff->run != view->run || diff->you.id != before.id);
    news.new_floor = news.new_character || (diff->full && diff->floor != view->floor);
    if (news.new_character)
        message_log_free(&scene->log);
    if (news.new_floor) {
        scene->flashes = (struct flashes){0};
        scene->viewport = (struct viewport){0};
    }
    VEC_EACH (const struct event, event, &diff->events) {
        if (now_ms != 0 && !diff->full)
            flashes_add(&scene->flashes, view, event, now_ms);
    }

    bool new_monster = brings_monster(view, diff);
    news.misfit = !view_patch(view, diff);
    view->you.x = int_clamp(view->you.x, 0, view->size.width - 1);
    view->you.y = int_clamp(view->you.y, 0, view->size.height - 1);
    bool moved_on = (diff->has_ack && !diff->refused[0]) || view->you.turn != before.turn;
    scene->log.batch += moved_on;
    if (moved_on || news.new_floor || new_monster || !str_equal(view->you.state, before.state))
        scene->refusal[0] = '\0';
    log_events(scene, diff, news.new_character);

    if (news.new_floor)
        scene->body_elsewhere = scene_you_are(scene, "dead");
    news.harmed = !news.new_character && view->you.hp < before.hp;
    news.alarming = (view->you.danger && (new_monster || !before.danger)) ||
                    (view->you.low_health && !before.low_health);
    return news;
}

void scene_free(struct scene *scene)
{
    view_free(&scene->view);
    message_log_free(&scene->log);
    *scene = (struct scene){0};
}

bool scene_you_are(const struct scene *scene, const char *state)
{
    return str_equal(scene->view.you.state, state);
}

struct pos scene_focus(const struct scene *scene)
{
    const struct view *view = &scene->view;
    const struct thing *friend = thing_find(&view->things, view->you.focus);
    return friend && size_holds(view->size, thing_pos(friend)) ? thing_pos(friend)
                                                               : scene_you(scene);
}

static void insert_by_distance(struct nearest_things *nearest, const struct thing *thing,
                               struct pos from)
{
    int distance = pos_distance_squared(from, thing_pos(thing));
    int place = nearest->count;
    for (; place > 0 && pos_distance_squared(from, thing_pos(nearest->at[place - 1])) > distance;
         place--) {
        if (place < SCENE_NEAREST_MAX)
            nearest->at[place] = nearest->at[place - 1];
    }
    if (place < SCENE_NEAREST_MAX)
        nearest->at[place] = thing;
    nearest->count = int_min(nearest->count + 1, SCENE_NEAREST_MAX);
    nearest->total++;
}

struct nearest_things scene_nearest(const struct scene *scene, const char *kind)
{
    struct nearest_things nearest = {0};
    struct pos from = scene_focus(scene);
    VEC_EACH (const struct thing, thing, &scene->view.things) {
        if ((!kind || str_equal(thing->kind, kind)) &&
            size_holds(scene->view.size, thing_pos(thing)))
            insert_by_distance(&nearest, thing, from);
    }
    return nearest;
}

const struct thing *scene_thing_at(const struct scene *scene, struct pos cell)
{
    const struct thing *found = NULL;
    VEC_EACH (const struct thing, thing, &scene->view.things) {
        if (pos_equal(thing_pos(thing), cell) && (!found || thing->max_hp > 0))
            found = thing;
    }
    return found;
}

const struct thing *scene_living_friend(const struct scene *scene)
{
    VEC_EACH (const struct thing, friend, &scene->view.party) {
        if (!words_hold("dead,won,away", friend->state))
            return friend;
    }
    return NULL;
}

const struct pack_item *scene_healing_item(const struct scene *scene)
{
    VEC_EACH (const struct pack_item, item, &scene->view.pack) {
        if (str_equal(item->effect, "heal") && words_hold(item->can, "use"))
            return item;
    }
    return NULL;
}
