#include "server/sim/training/courses.h"

static int courses_earned(const struct character *who)
{
    const struct tuning *tuning = &who->campaign->tuning;
    if (who->level < tuning->first_course_level)
        return 0;
    return int_min(1 + (who->level - tuning->first_course_level) / tuning->levels_per_course,
                   COURSES_TAKEN_MAX);
}

static bool has_taken(const struct character *who, const struct course_def *course)
{
    for (int i = 0; i < who->course_count; i++)
        if (who->courses[i] == course)
            return true;
    return false;
}

static bool is_on_offer(const struct character *who, const struct course_def *course)
{
    for (int i = 0; i < who->offer_count; i++)
        if (who->offers[i].course == course)
            return true;
    return false;
}

/* By the level that earned the offer, so that putting one off changes no later one. */
static bool may_take(const struct character *who, const struct course_def *course)
{
    const struct campaign *campaign = who->campaign;
    int level = campaign->tuning.first_course_level +
                who->course_count * campaign->tuning.levels_per_course;
    return level >= course->min_level && !has_taken(who, course) &&
           (course->kit == DEF_NONE || &campaign->kits.at[course->kit] == who->kit) &&
           (course->needs == DEF_NONE || has_taken(who, &campaign->courses.at[course->needs]));
}

/* Null where there is none left. */
static const struct course_def *draw(const struct character *who, struct rng *rng, bool of_kit)
{
    const struct course_def *chosen = NULL;
    int total = 0;
    VEC_EACH (const struct course_def, course, &who->campaign->courses) {
        if (course->weight == 0 || (of_kit && course->kit == DEF_NONE) || !may_take(who, course) ||
            is_on_offer(who, course))
            continue;
        total += course->weight;
        if (rng_below(rng, total) < course->weight)
            chosen = course;
    }
    return chosen;
}

/* Each kit's Nth offer has a stream of its own, so it follows from the seed and from the earlier
 * choices alone. Its first course is the kit's own, while there are any. */
void courses_offer(struct world *world, struct character *who)
{
    if (who->offer_count > 0 || who->course_count >= courses_earned(who))
        return;
    uint64_t kit = who->kit ? 1 + (uint64_t)(who->kit - who->campaign->kits.at) : 0;
    struct rng rng = rng_stream(world->setup.seed, STREAM_COURSES + kit * COURSES_TAKEN_MAX +
                                                       (uint64_t)who->course_count);
    for (int i = 0; i <= COURSES_OFFERED && who->offer_count < COURSES_OFFERED; i++) {
        const struct course_def *course = draw(who, &rng, i == 0);
        if (course)
            who->offers[who->offer_count++] = (struct course_offer){world_new_id(world), course};
    }
    if (who->offer_count > 0)
        news_to(world, who,
                (struct report){.kind = "level",
                                .tone = TONE_GOOD,
                                .text = "Training has a place for you. Choose a course from your "
                                        "pack: it takes no time."});
}

const struct course_def *courses_find_offer(const struct character *who, int id)
{
    for (int i = 0; i < who->offer_count; i++)
        if (who->offers[i].id == id)
            return who->offers[i].course;
    return NULL;
}

void courses_take(struct world *world, struct character *who, const struct course_def *course)
{
    who->courses[who->course_count++] = course;
    who->offer_count = 0;
    character_refresh(who);
    character_note(who, "Passed %s", course->name);
    news_to_party(world, (struct report){.kind = "course",
                                         .tone = TONE_GOOD,
                                         .on = &who->actor,
                                         .text = "{On} {on:pass} the course in {what}.",
                                         .what = course->name});
    courses_offer(world, who);
}
