#include "server/content/definitions/training_fields.h"

#include <string.h>

#include "common/base/mem.h"
#include "server/sim/actors/character.h"

enum { HOOKS_MAX = 8, PERK_MIN = -100, PERK_MAX = 1000 };

void field_perks(const struct reading *reading)
{
    struct file_field fields[PERK_COUNT + 1] = {0};
    for (size_t i = 0; i < PERK_COUNT; i++)
        fields[i] = (struct file_field){.key = perk_defs[i].name,
                                        .read = field_int,
                                        .offset = i * sizeof(int),
                                        .low = perk_defs[i].drawback ? PERK_MIN : 0,
                                        .high = PERK_MAX,
                                        .since = i > PERK_FIREPROOF ? 2 : 0};
    field_read_element(reading, reading->value, fields, reading->to);
}

/* One of the first `high` states. */
static void field_state(const struct reading *reading)
{
    const char *names[STATE_COUNT];
    for (int state = 0; state < STATE_COUNT; state++)
        names[state] = hook_state_name(state);
    field_among(reading, names, (size_t)reading->field->high, reading->to);
}

static const struct file_field hook_fields[] = {
    CHOICE_FIELD("on", struct hook, event, hook_event_names, true),
    FILE_FIELD("youAre", field_state, struct hook, you.state, .high = STATUS_COUNT),
    OTHER_FIELD("youIn", field_material, struct hook, you.material),
    INT_FIELD("below", struct hook, you.below, 1, 100),
    FILE_FIELD("targetIs", field_state, struct hook, target.state, .high = STATE_COUNT),
    OTHER_FIELD("targetIn", field_material, struct hook, target.material),
    INT_FIELD("targetBelow", struct hook, target.below, 1, 100),
    INT_FIELD("chance", struct hook, chance, 0, 100),
    INT_FIELD("cooldown", struct hook, cooldown, 0, TURNS_MAX),
    BOOL_FIELD("aroundYou", struct hook, around_you),
    TEXT_FIELD("say", struct hook, say, LINE_BYTES - 1),
    FILE_FIELD("effects", field_effects, struct hook, effects, .high = NAME_BYTES_MAX,
               .required = true),
    {0},
};

static void check_hook(const struct location *where, const struct hook *hook)
{
    const char *event = hook_event_names[hook->event];
    bool has_target = hook_event_defs[hook->event].has_target;
    if (!has_target && !condition_is_empty(&hook->target))
        REPORT_ERROR(where,
                     "\"%s\" has no target to ask about; use \"youAre\", \"youIn\" or \"below\"",
                     event);
    VEC_EACH (const struct effect, effect, &hook->effects)
        if (effect->aim == AIM_TARGET && !effect_is_of_place(effect->kind) &&
            (!has_target || hook->event == HOOK_KILL))
            REPORT_ERROR(where,
                         "\"%s\" leaves no target for \"%s\"; give that an \"aim\", such as "
                         "\"self\" or \"foes\"",
                         event, effect_names[effect->kind]);
}

void field_hooks(const struct reading *reading)
{
    static const struct condition always = {STATE_ANY, DEF_NONE, 100};
    if (!field_count_fits(reading, 0, HOOKS_MAX))
        return;
    hook_list *hooks = reading->to;
    CONTEXT_RESERVE(reading->context, hooks, field_count(reading->value));
    FIELD_EACH(element, reading->value)
    {
        struct hook *hook = VEC_PUSH(hooks);
        *hook = (struct hook){.number = reading->context->hook_count++,
                              .you = always,
                              .target = always,
                              .chance = 100,
                              .say = (char *)""};
        struct location where = location_on_line(&reading->where, json_line(element));
        if (field_read_element(reading, element, hook_fields, hook))
            check_hook(&where, hook);
    }
}

static void field_kit(const struct reading *reading)
{
    *(int *)reading->to = field_resolve(reading, reading->value, &reading->context->kits, "kit");
}

/* It takes the whole course, to see that what it needs does not lead back to it. */
static void field_needs(const struct reading *reading)
{
    struct course_def *course = reading->to;
    const struct course_def *courses = reading->context->campaign->courses.at;
    int needs = field_resolve(reading, reading->value, &reading->context->courses, "course");
    for (int earlier = needs; earlier != DEF_NONE; earlier = courses[earlier].needs) {
        if (&courses[earlier] == course) {
            REPORT_ERROR(&reading->where, "\"needs\" leads back to this course, which could then "
                                          "never be offered; name another");
            return;
        }
    }
    course->needs = needs;
}

const struct file_field course_fields[] = {
    {.key = "name"},
    TEXT_FIELD("text", struct course_def, text, SUMMARY_BYTES - 1),
    OTHER_FIELD("kit", field_kit, struct course_def, kit),
    {.key = "needs", .read = field_needs, .high = NAME_BYTES_MAX},
    INT_FIELD("minLevel", struct course_def, min_level, 1, LEVEL_MAX),
    INT_FIELD("weight", struct course_def, weight, 0, RARITY_WEIGHT_MAX),
    STATS_FIELDS(struct course_def, -DEF_NUMBER_MAX, -DEF_NUMBER_MAX),
    OTHER_FIELD("perks", field_perks, struct course_def, perks),
    OTHER_FIELD("hooks", field_hooks, struct course_def, hooks),
    {0},
};

void course_add(struct load_context *context, char *name)
{
    *VEC_PUSH(&context->campaign->courses) = (struct course_def){
        .name = name,
        .text = (char *)"",
        .kit = DEF_NONE,
        .needs = DEF_NONE,
        .weight = RARITY_WEIGHT_DEFAULT,
    };
}

void *course_at(struct campaign *campaign, int index)
{
    return &campaign->courses.at[index];
}

void course_finish(const struct definition_entry *entry, void *definition)
{
    static const struct course_def idle = {0};
    const struct course_def *course = definition;
    if (!*course->text)
        REPORT_WARNING(entry->where, "players choose a course by its \"text\"; add one");
    if (!course->hooks.count && memcmp(course->perks, idle.perks, sizeof idle.perks) == 0 &&
        memcmp(&course->stats, &idle.stats, sizeof idle.stats) == 0)
        REPORT_WARNING(entry->where, "this course does nothing; give it \"hooks\" or \"perks\"");
}
