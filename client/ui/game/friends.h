/* What a view says of friends, put together for the screen. */
#pragma once

#include "common/model/view.h"

/* Of those who are down on your floor, the one with least time left; or null. */
const struct thing *friends_fallen(const struct view *view);
/* The friend whom you follow, if they are more than a few cells off; or null. */
const struct thing *friends_far_leader(const struct view *view);
/* A step of the way to a fallen friend, or DIR_NONE past its end. */
enum dir friends_way_step(const struct thing *friend, size_t index);
/* "12 cells north-east", or "floor 3"; empty where the view does not say. The way to a fallen
 * friend is counted in steps instead, since it is a race. */
void friends_whereabouts(const struct view *view, const struct thing *friend,
                         char text[LINE_BYTES]);
/* Whether a friend has set the monster up, so that your next blow would cash in. */
bool friends_have_set_up(const struct view *view, const struct thing *monster);
