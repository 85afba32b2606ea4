/* Words for perks, hooks and courses, made from their data so that they cannot be wrong. */
#include "server/sim/effects/effects.h"
#include "server/sim/view/describe.h"

static void add_perks(const int perks[PERK_COUNT], struct buf *text)
{
    for (int perk = 0; perk < PERK_COUNT; perk++) {
        const struct perk_def *def = &perk_defs[perk];
        if (!perks[perk])
            continue;
        buf_format(text, " %s", def->before);
        if (def->after)
            effects_describe_amount(abs(perks[perk]), perks[perk] > 0 ? def->after : def->drawback,
                                    text);
        buf_add_char(text, '.');
    }
}

static void add_condition(const struct campaign *campaign, const struct condition *condition,
                          const char *subject, struct buf *text)
{
    if (condition_is_empty(condition))
        return;
    buf_add_text(text, subject);
    if (condition->state != STATE_ANY)
        buf_format(text, " %s", hook_state_name(condition->state));
    if (condition->material != DEF_NONE)
        buf_format(text, " in the %s", campaign->materials.at[condition->material].name);
    if (condition->below < 100)
        buf_format(text, " at %d%% health or less", condition->below);
}

static void add_hook(const struct character *viewer, const struct hook *hook, struct buf *text)
{
    buf_format(text, " When you %s", hook_event_defs[hook->event].words);
    add_condition(viewer->campaign, &hook->target, ", and the monster is", text);
    add_condition(viewer->campaign, &hook->you, ", and you are", text);
    if (hook->chance < 100)
        buf_format(text, ", %d%% of the time", hook->chance);
    if (hook->cooldown > 1)
        buf_format(text, ", once in %d turns", hook->cooldown);
    buf_add_char(text, ':');
    effects_describe(&hook->effects, viewer->campaign, viewer->level, text);
}

void describe_perks_and_hooks(const struct character *viewer, const int perks[PERK_COUNT],
                              const hook_list *hooks, struct buf *text)
{
    add_perks(perks, text);
    VEC_EACH (const struct hook, hook, hooks)
        add_hook(viewer, hook, text);
}

static void add_number(const char *what, int number, struct buf *text)
{
    if (number)
        buf_format(text, " %s %+d.", what, number);
}

void describe_course(const struct character *viewer, const struct course_def *course,
                     struct buf *text)
{
    buf_format(text, "%s\nThe small print:", course->text);
    add_number("Maximum health", course->stats.hp, text);
    add_number("Least attack", course->stats.min_attack, text);
    add_number("Most attack", course->stats.max_attack, text);
    add_number("Defence", course->stats.defence, text);
    add_number("Agility", course->stats.agility, text);
    describe_perks_and_hooks(viewer, course->perks, &course->hooks, text);
}
