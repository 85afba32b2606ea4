#include "server/sim/world/news.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/sim/world/world.h"

/* What one input may report, so that a view always fits a line, whatever a campaign does. What
 * decides a character's fate has as much room again. */
enum { NEWS_MAX = 500, NEWS_TEXT_BYTES_MAX = 64 * 1024 };

static struct subject subject_of(const struct actor *actor, const struct floor *floor)
{
    if (!actor)
        return (struct subject){0};
    bool unseen = actor->is_monster && floor && !floor_marked(floor, actor->pos, MARK_IN_SIGHT);
    return (struct subject){actor->id, actor_name(actor), actor->is_monster, unseen};
}

static const struct pos *place_of(const struct report *report)
{
    if (report->at)
        return report->at;
    return report->on ? &report->on->pos : report->by ? &report->by->pos : NULL;
}

static bool in_sight(const struct floor *floor, const struct pos *pos)
{
    return floor && pos && floor_marked(floor, *pos, MARK_IN_SIGHT);
}

/* Without a floor, hearers may be anywhere, so no place is given. */
static void append(struct world *world, const struct floor *floor, uint64_t hearers,
                   const struct report *report)
{
    struct news *news = VEC_PUSH(&world->news);
    *news = (struct news){
        .hearers = hearers,
        .kind = report->kind,
        .tone = report->tone,
        .text = report->text,
        .advice = report->advice,
        .verb = report->verb,
        .what = world->news_text.size,
        .number = report->number,
        .by = subject_of(report->by, floor),
        .on = subject_of(report->on, floor),
    };
    buf_add_text(&world->news_text, report->what ? report->what : "");
    buf_add_char(&world->news_text, '\0');
    news->has_at = in_sight(floor, report->at);
    if (news->has_at)
        news->at = *report->at;
    news->has_from = in_sight(floor, report->from);
    if (news->has_from)
        news->from = *report->from;
}

static bool is_within(const struct world *world, size_t times_the_limit)
{
    return world->news.count < times_the_limit * NEWS_MAX &&
           world->news_text.size < times_the_limit * NEWS_TEXT_BYTES_MAX;
}

static void record(struct world *world, const struct floor *floor, uint64_t hearers,
                   const struct report *report)
{
    static const char *const vital[] = {"death", "down", "revive", "win", "floor", "refusal"};
    if (is_within(world, 1)) {
        append(world, floor, hearers, report);
        if (!is_within(world, 1))
            append(world, floor, hearers,
                   &(struct report){.kind = "warning", .text = "More happens than can be told."});
    } else if (is_within(world, 2) && str_find(vital, COUNT_OF(vital), report->kind) >= 0) {
        append(world, floor, hearers, report);
    }
}

void news_heard(struct world *world, const struct floor *floor, struct report report)
{
    uint64_t hearers = 0;
    WORLD_EACH_CHARACTER (who, world)
        if (who->present && world_viewed_floor(world, who) == floor)
            hearers |= (uint64_t)1 << who_index;
    record(world, floor, hearers, &report);
}

void news_seen(struct world *world, const struct floor *floor, struct report report)
{
    if (in_sight(floor, place_of(&report)) || (report.by && in_sight(floor, &report.by->pos)))
        news_heard(world, floor, report);
}

void news_to_party(struct world *world, struct report report)
{
    record(world, NULL, UINT64_MAX, &report);
}

void news_to(struct world *world, const struct character *who, struct report report)
{
    WORLD_EACH_CHARACTER (hearer, world)
        if (hearer == who)
            record(world, world_floor_of(world, who), (uint64_t)1 << hearer_index, &report);
}

void news_say(struct world *world, const struct character *who, const char *kind, const char *words)
{
    news_to(world, who, (struct report){.kind = kind, .text = "{what}", .what = words});
}
