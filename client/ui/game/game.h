/* One stream of views, live or replayed, with what the client adds to it: the messages, the
 * flashes and the viewport. A zeroed scene is empty. */
#pragma once

#include "client/ui/game/flash.h"
#include "client/ui/game/message_log.h"
#include "client/ui/game/viewport.h"
#include "common/model/view_diff.h"

struct scene {
    struct view view; /* You are always on its map. Things may not be. */
    struct message_log log;
    char refusal[LINE_BYTES]; /* Why the last order came to nothing. It is no news for the log. */
    struct flashes flashes;
    struct viewport viewport;
    bool body_elsewhere; /* You are dead, and the view has gone to a friend on another floor. */
};

/* What a diff brought. */
struct scene_news {
    bool misfit; /* The view needs a `sync`. */
    bool new_character;
    bool new_floor;
    bool harmed;
    bool alarming; /* An enemy has appeared, or you have just become badly hurt. */
};

enum { SCENE_NEAREST_MAX = 40 };

/* These point into the view, until its next diff. */
struct nearest_things {
    const struct thing *at[SCENE_NEAREST_MAX];
    int count;
    int total; /* Those left out included. */
};

/* With `now_ms` 0 nothing flashes. */
struct scene_news scene_apply(struct scene *scene, const struct view_diff *diff, int64_t now_ms);
void scene_free(struct scene *scene);

static inline struct pos thing_pos(const struct thing *thing)
{
    return (struct pos){thing->x, thing->y};
}

static inline struct pos scene_you(const struct scene *scene)
{
    return (struct pos){scene->view.you.x, scene->view.you.y};
}

bool scene_you_are(const struct scene *scene, const char *state);
/* You, or once you are dead the friend whom you watch. */
struct pos scene_focus(const struct scene *scene);
/* Things of one kind, or of all for a null one, the nearest to the focus first. */
struct nearest_things scene_nearest(const struct scene *scene, const char *kind);
/* An actor before anything that it stands on. Null for nothing. */
const struct thing *scene_thing_at(const struct scene *scene, struct pos cell);
/* Someone in the party who is alive and connected, or null. */
const struct thing *scene_living_friend(const struct scene *scene);
/* Null where the pack has none. */
const struct pack_item *scene_healing_item(const struct scene *scene);
