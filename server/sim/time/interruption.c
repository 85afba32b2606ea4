#include "server/sim/time/interruption.h"

/* A loss is serious if so many more like it would be the end. */
enum { SERIOUS_BLOWS = 3 };

static bool is_under_blow(const struct floor *floor, struct pos pos)
{
    for (size_t i = 0; i < floor->monsters.count; i++)
        if (monster_blow_covers(floor, floor->monsters.at[i], pos))
            return true;
    return false;
}

struct premise interruption_premise(const struct action *action)
{
    const struct character *who = action->who;
    struct premise premise = {.self = who->actor,
                              .gold = who->gold,
                              .was_low = character_is_low(who),
                              .under_blow = is_under_blow(action->floor, who->actor.pos),
                              .foe = action->foe,
                              .news_count = action->world->news.count};
    VEC_EACH (const struct item, item, &who->pack)
        premise.belongings = capped_sum(premise.belongings, item->count);
    for (enum dir dir = DIR_N; dir <= DIR_NONE; dir++)
        if (floor_marked(action->floor, pos_step(who->actor.pos, dir), MARK_DANGER))
            premise.dangers |= 1U << dir;
    return premise;
}

/* The last monster that the log has seen do something to the player, or null. */
static const char *culprit(const struct action *action, const struct premise *then)
{
    for (size_t i = action->world->news.count; i-- > then->news_count;) {
        const struct news *news = &action->world->news.at[i];
        if (news->on.id == action->who->actor.id && news->by.is_monster && !news->by.unseen)
            return news->by.name;
    }
    return NULL;
}

static bool heals(const struct action *action)
{
    const struct item *item = action->command->kind == COMMAND_USE ? action->item : NULL;
    return item && item->def->effects.count > 0 && item->def->effects.at[0].kind == EFFECT_HEAL &&
           item_is_known(action->world, item->def);
}

/* Only one that was forced on them. */
static const char *new_status(const struct character *who, const struct premise *then)
{
    for (int status = 0; who->harmed && status < STATUS_COUNT; status++)
        if (who->actor.status[status] && !then->self.status[status] && !status_defs[status].quiet)
            return status_defs[status].name;
    return NULL;
}

/* `fight` means whichever monster is at hand, and a step means no monster at all. */
static bool has_same_target(const struct action *action, const struct premise *then)
{
    enum command_kind kind = action->command->kind;
    if (kind == COMMAND_FIGHT && action->foe && !world_rules_before(action->world, 2))
        return true;
    return action->foe == then->foe || (!then->foe && kind != COMMAND_MOVE);
}

/* These two write a sentence on what would change the decision, if anything would: of what has been
 * done to the player, and of what has happened around them. */
static void find_injury(const struct action *action, const struct premise *then, struct buf *words)
{
    const struct character *who = action->who;
    struct premise now = interruption_premise(action);
    int lost = then->self.hp - now.self.hp;
    bool is_serious =
        lost > 0 && ((now.was_low && !then->was_low) || lost * SERIOUS_BLOWS >= now.self.hp);
    if (who->life != LIFE_UP)
        buf_add_text(words, "You are down.");
    else if (now.under_blow && (!then->under_blow || (who->harmed && lost <= 0)))
        buf_add_text(words, "A blow is about to land on you.");
    else if (!pos_equal(now.self.pos, then->self.pos))
        buf_add_text(words, "You are not where you were.");
    else if (is_serious && !heals(action))
        buf_format(words, "You are down to %d health.", now.self.hp);
    else if (new_status(who, then))
        buf_format(words, "You are %s.", new_status(who, then));
    else if (now.gold < then->gold || now.belongings < then->belongings)
        buf_add_text(words, "You have been robbed.");
}

static void find_change(const struct action *action, const struct premise *then, struct buf *words)
{
    if (interruption_premise(action).dangers & ~then->dangers)
        buf_add_text(words, "There is a new hazard beside you.");
    else if (!has_same_target(action, then) && then->foe)
        buf_format(words, "The %s is no longer there.", then->foe->def->name);
    else if (!has_same_target(action, then))
        buf_format(words, "The %s has stepped into your way.", action->foe->def->name);
    else if (action->refused)
        buf_add_text(words, action->world->refusal);
}

bool interruption_check(struct action *action, const struct premise *premise)
{
    struct buf change = {0};
    find_injury(action, premise, &change);
    bool is_injury = change.size > 0;
    if (!is_injury)
        find_change(action, premise, &change);
    /* The first rules interrupted for any harm, and for nothing else but the target. */
    bool stands = world_rules_before(action->world, 2)
                      ? !action->refused && has_same_target(action, premise) && !action->who->harmed
                      : change.size == 0;
    const char *name = is_injury || change.size == 0 ? culprit(action, premise) : NULL;
    if (!stands && name)
        action_refuse(action, "interrupted", "The %s got in first. %s", name, buf_text(&change));
    else if (!stands)
        action_refuse(action, "interrupted", "%s", buf_text(&change));
    buf_free(&change);
    return stands;
}
