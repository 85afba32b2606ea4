#include "server/sim/party/set_up.h"

enum { GRACE_ROUNDS = 3 };

struct pay_off {
    int shares; /* Of the tuned gain in power. 0 for a status that sets nothing up. */
    enum effect_kind extra;
    int amount;       /* Of `extra`, or 0 for none. */
    bool for_partner; /* `extra` is for the one who set it up, and not for the monster. */
};

/* A shove costs its player a blow and sets up only one monster, so it must pay for two. */
static const struct pay_off pay_offs[STATUS_COUNT] = {
    [STATUS_STAGGERED] = {.shares = 2, .extra = EFFECT_MAKE_STUNNED, .amount = 1},
    [STATUS_SOAKED] = {.shares = 1, .extra = EFFECT_MAKE_SLOWED, .amount = 4},
    [STATUS_OILED] = {.shares = 1, .extra = EFFECT_MAKE_CONFUSED, .amount = 3},
    [STATUS_MARKED] = {.shares = 1, .extra = EFFECT_RECHARGE, .amount = 5, .for_partner = true},
    [STATUS_STUCK] = {.shares = 2},
};

static struct effect extra_of(const struct pay_off *pay_off)
{
    return (struct effect){.kind = pay_off->extra,
                           .amount = pay_off->amount,
                           .chance = 100,
                           .monster = DEF_NONE,
                           .material = DEF_NONE};
}

bool set_up_has_taker(const struct world *world, const struct character *who)
{
    WORLD_EACH_CHARACTER (friend, world)
        if (friend != who && friend->connected && character_stands_on(friend, who->floor))
            return world->campaign->tuning.pay_off_percent > 100;
    return false;
}

/* A monster that wades into a pool of its own accord is nobody's doing. */
bool set_up_begin(const struct cause *cause, struct monster *monster, enum status status)
{
    const struct character *who = cause->source
                                      ? actor_character(cause->source)
                                      : world_character(cause->world, monster->instigator);
    if (!pay_offs[status].shares || !who || !character_is_on(who, cause->floor->number) ||
        !set_up_has_taker(cause->world, who))
        return false;
    bool is_news = monster->set_up.player != who->actor.id || monster->set_up.status != status;
    monster->set_up = (struct set_up){who->actor.id, status, GRACE_ROUNDS};
    if (is_news && floor_marked(cause->floor, monster->actor.pos, MARK_IN_SIGHT))
        news_heard(cause->world, cause->floor,
                   (struct report){.kind = "setUp",
                                   .by = &who->actor,
                                   .on = &monster->actor,
                                   .what = status_defs[status].name,
                                   .text = "{By} {by:set} up {on}: it is {what}."});
    return true;
}

void set_up_pass_round(const struct world *world, struct monster *monster)
{
    struct set_up *set_up = &monster->set_up;
    if (!set_up->player || monster->actor.status[set_up->status])
        return;
    bool counts = !monster->quarry;
    WORLD_EACH_CHARACTER (who, world)
        counts |= who->exposed && who->actor.id != set_up->player;
    if (counts && --set_up->grace <= 0)
        *set_up = (struct set_up){0};
}

struct character *set_up_partner(const struct world *world, const struct monster *monster,
                                 const struct character *who)
{
    int player = monster->set_up.player;
    return player && player != who->actor.id ? world_character(world, player) : NULL;
}

int set_up_power(const struct world *world, const struct monster *monster, int power)
{
    int gain = world->campaign->tuning.pay_off_percent - 100;
    return percent_of(power, 100 + pay_offs[monster->set_up.status].shares * gain);
}

void set_up_cash_in(struct world *world, struct floor *floor, struct monster *monster,
                    struct character *who, int damage)
{
    struct character *partner = set_up_partner(world, monster, who);
    const struct pay_off *pay_off = &pay_offs[monster->set_up.status];
    monster->set_up = (struct set_up){0};
    partner->teamwork.set_ups = capped_sum(partner->teamwork.set_ups, 1);
    moments_note_pay_off(partner, who, monster, damage);
    who->teamwork.pay_offs = capped_sum(who->teamwork.pay_offs, 1);
    who->teamwork.best_pay_off = int_max(who->teamwork.best_pay_off, damage);
    news_seen(world, floor,
              (struct report){.kind = "payOff",
                              .tone = TONE_SHARED,
                              .by = &who->actor,
                              .on = &partner->actor,
                              .at = &monster->actor.pos,
                              .text = "{On} set it up, and {by} {by:cash} in!"});
    if (!pay_off->amount || (damage >= monster->actor.hp && !pay_off->for_partner))
        return;
    struct effect extra = extra_of(pay_off);
    effects_apply(
        &(effect_list){.at = &extra, .count = 1},
        &(struct cause){.world = world,
                        .floor = floor,
                        .source = &who->actor,
                        .target = pay_off->for_partner ? &partner->actor : &monster->actor,
                        .centre = monster->actor.pos});
}

void set_up_describe_extra(const struct world *world, const struct monster *monster,
                           struct buf *text)
{
    struct effect extra = extra_of(&pay_offs[monster->set_up.status]);
    if (extra.amount)
        effects_describe(&(effect_list){.at = &extra, .count = 1}, world->campaign, 0, text);
}
