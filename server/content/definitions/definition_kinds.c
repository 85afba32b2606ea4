#include "server/content/definitions/definition_kinds.h"

#include <ctype.h>
#include <strings.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/content/definitions/boss_fields.h"
#include "server/content/definitions/cut_fields.h"
#include "server/content/definitions/definition_fields.h"
#include "server/content/definitions/department_fields.h"
#include "server/content/definitions/material_fields.h"
#include "server/content/definitions/ticket_fields.h"
#include "server/content/definitions/training_fields.h"

enum { COUNT_MAX = 200, GROUP_MAX = 12, BUNDLE_MAX = 999 };

/* A campaign frees none of a definition's strings one by one, so these can be shared. */
#define SHARED(text) ((char *)(text))

#define DESCRIPTION_FIELD(type) TEXT_FIELD("text", type, text, MESSAGE_BYTES_MAX)

#define LATER_TRAIT(key, member)                                                                   \
    FILE_FIELD(key, field_bool, struct monster_def, member, .since = 2, .before = "false")

static const struct file_field monster_fields[] = {
    {.key = "name"},
    DESCRIPTION_FIELD(struct monster_def),
    LOOK_FIELDS(struct monster_def),
    STATS_FIELDS(struct monster_def, 1, 0),
    RARITY_FIELDS(struct monster_def),
    INT_FIELD("speed", struct monster_def, speed, SPEED_MIN, SPEED_MAX),
    INT_FIELD("xp", struct monster_def, xp, 0, DEF_NUMBER_MAX),
    INT_FIELD("group", struct monster_def, group, 1, GROUP_MAX),
    INT_FIELD("regeneration", struct monster_def, regeneration, 0, DEF_NUMBER_MAX),
    INT_FIELD("rises", struct monster_def, rises, 0, TURNS_MAX),
    BOOL_FIELD("boss", struct monster_def, boss),
    LATER_TRAIT("small", small),
    LATER_TRAIT("heavy", heavy),
    LATER_TRAIT("flies", flies),
    LATER_TRAIT("machine", machine),
    LATER_TRAIT("needsPower", needs_power),
    FILE_FIELD("atHomeIn", field_material, struct monster_def, at_home_in, .high = NAME_BYTES_MAX,
               .since = 2),
    FILE_FIELD("onStep", field_effects, struct monster_def, on_step, .high = NAME_BYTES_MAX,
               .since = 2),
    LATER_TRAIT("fireproof", immune[STIMULUS_BURNED]),
    LATER_TRAIT("insulated", immune[STIMULUS_SHOCKED]),
    NAME_FIELD("verb", struct monster_def, verb),
    {.key = "behaviours", .read = field_behaviours},
    OTHER_FIELD("onHit", field_effects, struct monster_def, on_hit),
    OTHER_FIELD("onHurt", field_effects, struct monster_def, on_hurt),
    OTHER_FIELD("onDeath", field_effects, struct monster_def, on_death),
    LATER_TRAIT("holdsFloor", holds_floor),
    FILE_FIELD("hpPerFloorPercent", field_int, struct monster_def, hp_per_floor_percent,
               .high = COUNT_MAX, .since = 2),
    FILE_FIELD("attackPerFloorPercent", field_int, struct monster_def, attack_per_floor_percent,
               .high = COUNT_MAX, .since = 2),
    FILE_FIELD("ward", field_ward, struct monster_def, ward, .since = 2),
    FILE_FIELD("phases", field_phases, struct monster_def, phases, .since = 2),
    FILE_FIELD("regroups", field_int, struct monster_def, regroups, .high = 100, .since = 2),
    FILE_FIELD("onRegroup", field_effects, struct monster_def, on_regroup, .high = NAME_BYTES_MAX,
               .since = 2),
    {0},
};

static void field_grade(const struct reading *reading)
{
    int grade = GRADE_COMMON;
    field_among(reading, item_grade_names, GRADE_COUNT, &grade);
    *(enum item_grade *)reading->to = (enum item_grade)grade;
}

static const struct file_field item_fields[] = {
    {.key = "name"},
    DESCRIPTION_FIELD(struct item_def),
    CHOICE_FIELD("type", struct item_def, type, item_type_names, false),
    FILE_FIELD("grade", field_grade, struct item_def, grade, .high = NAME_BYTES_MAX, .since = 2),
    FILE_FIELD("drawback", field_text, struct item_def, drawback, .high = MESSAGE_BYTES_MAX,
               .since = 2),
    LOOK_FIELDS(struct item_def),
    STATS_FIELDS(struct item_def, -DEF_NUMBER_MAX, -DEF_NUMBER_MAX),
    RARITY_FIELDS(struct item_def),
    INT_FIELD("tier", struct item_def, tier, 0, COUNT_MAX),
    INT_FIELD("price", struct item_def, price, 0, DEF_NUMBER_MAX),
    INT_FIELD("bundle", struct item_def, bundle, 1, BUNDLE_MAX),
    OTHER_FIELD("ammo", field_item, struct item_def, ammo),
    NAME_FIELD("verb", struct item_def, verb),
    OTHER_FIELD("perks", field_perks, struct item_def, perks),
    FILE_FIELD("hooks", field_hooks, struct item_def, hooks, .since = 2),
    OTHER_FIELD("effects", field_effects, struct item_def, effects),
    FILE_FIELD("onBreak", field_effects, struct item_def, on_break, .high = NAME_BYTES_MAX,
               .since = 2),
    {0},
};

static const struct file_field trap_fields[] = {
    {.key = "name"},
    DESCRIPTION_FIELD(struct trap_def),
    NAME_FIELD("verb", struct trap_def, verb),
    LOOK_FIELDS(struct trap_def),
    RARITY_FIELDS(struct trap_def),
    OTHER_FIELD("effects", field_effects, struct trap_def, effects),
    {0},
};

static const struct file_field kit_fields[] = {
    {.key = "id"},
    NAME_FIELD("name", struct kit_def, name),
    TEXT_FIELD("text", struct kit_def, text, LINE_BYTES - 1),
    STATS_FIELDS(struct kit_def, 1, 0),
    {.key = "items", .read = field_kit_items, .high = NAME_BYTES_MAX},
    TEXT_FIELD("ability", struct kit_def, ability, WORD_BYTES - 1),
    TEXT_FIELD("abilityText", struct kit_def, ability_text, MESSAGE_BYTES_MAX),
    INT_FIELD("cooldown", struct kit_def, cooldown, 0, TURNS_MAX),
    INT_FIELD("range", struct kit_def, range, 0, RANGE_MAX),
    FILE_FIELD("overhead", field_bool, struct kit_def, overhead, .since = 2, .before = "false"),
    OTHER_FIELD("effects", field_effects, struct kit_def, effects),
    FILE_FIELD("perks", field_perks, struct kit_def, perks, .since = 2),
    FILE_FIELD("hooks", field_hooks, struct kit_def, hooks, .since = 2),
    {0},
};

/* After the most that it may be come `.since` and `.before`, for a number that version 1 lacks. */
#define TUNING_FIELD(key, member, ...)                                                             \
    FILE_FIELD(key, field_int, struct tuning, member, .low = 1, .high = __VA_ARGS__)

static const struct file_field tuning_fields[] = {
    VERSION_FIELD,
    TUNING_FIELD("levelXp", level_xp, 10000),
    TUNING_FIELD("hpPerLevel", hp_per_level, 1000),
    TUNING_FIELD("attackPerLevel", attack_per_level, 1000),
    TUNING_FIELD("defencePerLevel", defence_per_level, 1000),
    TUNING_FIELD("firstCourseLevel", first_course_level, 1000, .since = 2, .before = "1000"),
    TUNING_FIELD("levelsPerCourse", levels_per_course, 1000, .since = 2, .before = "1000"),
    TUNING_FIELD("regenerationTurns", regeneration_turns, DEF_NUMBER_MAX),
    TUNING_FIELD("packRoom", pack_room, 52),
    TUNING_FIELD("revivalCostPercent", revival_cost_percent, 99),
    TUNING_FIELD("monstersPerFloor", monsters_per_floor, COUNT_MAX),
    TUNING_FIELD("itemsPerFloor", items_per_floor, COUNT_MAX),
    TUNING_FIELD("goldPilesPerFloor", gold_piles_per_floor, COUNT_MAX),
    TUNING_FIELD("trapsPerFloor", traps_per_floor, COUNT_MAX),
    TUNING_FIELD("vendingPercent", vending_percent, 100, .since = 2, .before = "45"),
    TUNING_FIELD("casesPercent", cases_percent, 100, .since = 2, .before = "1"),
    TUNING_FIELD("keysPerCase", keys_per_case, COUNT_MAX, .since = 2, .before = "1"),
    TUNING_FIELD("ticketPrototypePercent", ticket_prototype_percent, 100, .since = 2,
                 .before = "1"),
    TUNING_FIELD("replacementsPerFloor", replacements_per_floor, COUNT_MAX),
    TUNING_FIELD("timedSpawnTurns", timed_spawn_turns, DEF_NUMBER_MAX),
    TUNING_FIELD("monstersPerFriendPercent", monsters_per_friend_percent, COUNT_MAX),
    TUNING_FIELD("monsterHpPerFriendPercent", monster_hp_per_friend_percent, COUNT_MAX),
    TUNING_FIELD("bossHpPerFriendPercent", boss_hp_per_friend_percent, COUNT_MAX),
    TUNING_FIELD("xpPerFriendPercent", xp_per_friend_percent, COUNT_MAX),
    TUNING_FIELD("itemsPerFriendPercent", items_per_friend_percent, COUNT_MAX),
    TUNING_FIELD("spikesUpDamage", spikes_up_damage, DEF_NUMBER_MAX),
    TUNING_FIELD("spikesDownDamage", spikes_down_damage, DEF_NUMBER_MAX),
    TUNING_FIELD("spikesTurns", spikes_turns, TURNS_MAX),
    TUNING_FIELD("payOffPercent", pay_off_percent, 1000, .since = 2, .before = "100"),
    {0},
};

static const struct file_field wording_fields[] = {
    VERSION_FIELD,
    NAME_FIELD("spikesUpVerb", struct wording, spikes_up_verb),
    NAME_FIELD("spikesDownVerb", struct wording, spikes_down_verb),
    NAME_FIELD("unarmedVerb", struct wording, unarmed_verb),
    {.key = "potionNames", .read = field_potion_names, .high = NAME_BYTES_MAX / 2},
    {.key = "scrollNames", .read = field_scroll_names, .high = NAME_BYTES_MAX / 2},
    {0},
};

static const struct rarity never = {.max_floor = DEF_NUMBER_MAX};

struct monster_def definition_plain_hunter(struct load_context *context, char *name)
{
    struct monster_def monster = {
        .name = name,
        .text = SHARED("It hunts you, and has no other hobbies."),
        .look.colour = "red",
        .stats = {.hp = 10, .min_attack = 2, .max_attack = 4},
        .rarity = never,
        .speed = 100,
        .xp = 3,
        .group = 1,
        .at_home_in = DEF_NONE,
        .verb = SHARED("hit"),
    };
    monster.look.ascii[0] = (char)(name[0] > 0 && isalpha((unsigned char)name[0]) ? name[0] : 'm');
    monster.look.glyph[0] = monster.look.ascii[0];
    field_hunter_behaviours(context, &monster);
    return monster;
}

static bool is_letter(char byte)
{
    return (byte & 0x80) || isalpha((unsigned char)byte);
}

/* A "monkey" opens nothing. */
static bool has_the_word_key(const char *name)
{
    for (const char *at = name; *at; at++)
        if (strncasecmp(at, "key", 3) == 0 && (at == name || !is_letter(at[-1])) &&
            !is_letter(at[3]))
            return true;
    return false;
}

struct item_def definition_keepsake(char *name)
{
    return (struct item_def){
        .name = name,
        .text = SHARED(""),
        .drawback = SHARED(""),
        .type = has_the_word_key(name) ? ITEM_KEY : ITEM_KEEPSAKE,
        .rarity = never,
        .bundle = 1,
        .ammo = DEF_NONE,
        .verb = SHARED("hit"),
    };
}

static void add_monster(struct load_context *context, char *name)
{
    *VEC_PUSH(&context->campaign->monsters) = definition_plain_hunter(context, name);
}

static void add_item(struct load_context *context, char *name)
{
    *VEC_PUSH(&context->campaign->items) = definition_keepsake(name);
}

static void add_trap(struct load_context *context, char *name)
{
    *VEC_PUSH(&context->campaign->traps) = (struct trap_def){
        .name = name,
        .text = SHARED(""),
        .verb = SHARED("hit"),
        .look = {"^", "^", "red"},
        .rarity = never,
    };
}

static void add_kit(struct load_context *context, char *id)
{
    *VEC_PUSH(&context->campaign->kits) = (struct kit_def){
        .id = id,
        .name = id,
        .text = SHARED(""),
        .stats = {.hp = 30, .min_attack = 2, .max_attack = 4},
        .ability = SHARED(""),
        .ability_text = SHARED(""),
    };
}

void definition_order_range(const struct location *where, struct range_ends ends, int *low,
                            int *high)
{
    if (*low <= *high)
        return;
    if (ends.low_given && ends.high_given)
        REPORT_ERROR(where, "\"%s\" (%d) is more than \"%s\" (%d); swap them", ends.low_key, *low,
                     ends.high_key, *high);
    else if (ends.low_given)
        *high = *low;
    else
        *low = *high;
}

static void order_range(const struct definition_entry *entry, const char *low_key,
                        const char *high_key, int *low, int *high)
{
    struct range_ends ends = {low_key, high_key, field_find(entry->object, low_key),
                              field_find(entry->object, high_key)};
    definition_order_range(entry->where, ends, low, high);
}

static void finish_attack(const struct definition_entry *entry, struct stats *stats)
{
    order_range(entry, "minAttack", "maxAttack", &stats->min_attack, &stats->max_attack);
}

/* Whoever says on which floors something lives wants it to turn up there. */
static void finish_rarity(const struct definition_entry *entry, struct rarity *rarity)
{
    order_range(entry, "minFloor", "maxFloor", &rarity->min_floor, &rarity->max_floor);
    if (entry->is_new && !field_find(entry->object, "weight") &&
        (field_find(entry->object, "minFloor") || field_find(entry->object, "maxFloor")))
        rarity->weight = RARITY_WEIGHT_DEFAULT;
}

static void finish_monster(const struct definition_entry *entry, void *definition)
{
    struct monster_def *monster = definition;
    monster->boss |= monster->holds_floor;
    finish_attack(entry, &monster->stats);
    finish_rarity(entry, &monster->rarity);
    if (monster->holds_floor) /* Its floors say how it grows. It comes only with its lair. */
        monster->rarity.weight = 0;
    field_finish_look(entry->object, &monster->look);
}

static void finish_item(const struct definition_entry *entry, void *definition)
{
    struct item_def *item = definition;
    finish_attack(entry, &item->stats);
    finish_rarity(entry, &item->rarity);
    field_finish_look(entry->object, &item->look);
    if (entry->is_new && !field_find(entry->object, "type") &&
        (item->effects.count || item->stats.max_attack || item->stats.defence))
        REPORT_ERROR(entry->where, "without a \"type\" this is a keepsake, which does nothing; add "
                                   "one, such as \"weapon\", \"armour\" or \"supply\"");
    if (item->hooks.count && (int)item->type >= SLOT_COUNT)
        REPORT_ERROR(entry->where, "\"hooks\" work only while equipped; make this a \"weapon\", "
                                   "\"armour\" or \"chip\", or use \"effects\"");
    if (item->type == ITEM_MISSILE && item->stats.min_attack < 0)
        REPORT_ERROR(entry->where, "a missile's \"minAttack\" cannot be below 0; raise it");
}

static void finish_trap(const struct definition_entry *entry, void *definition)
{
    struct trap_def *trap = definition;
    finish_rarity(entry, &trap->rarity);
    field_finish_look(entry->object, &trap->look);
}

static void finish_kit(const struct definition_entry *entry, void *definition)
{
    struct kit_def *kit = definition;
    finish_attack(entry, &kit->stats);
    if (kit->effects.count && !*kit->ability)
        kit->ability = kit->id;
}

static void finish_material(const struct definition_entry *entry, void *definition)
{
    struct material_def *material = definition;
    field_finish_look(entry->object, &material->look);
    material_finish(entry->where, material);
}

static void finish_ticket(const struct definition_entry *entry, void *definition)
{
    struct ticket_def *ticket = definition;
    finish_rarity(entry, &ticket->rarity);
    ticket_check(entry->where, ticket);
}

static void finish_cut(const struct definition_entry *entry, void *definition)
{
    const struct cut_def *cut = definition;
    if (!*cut->text)
        REPORT_ERROR(entry->where, "players must be told what a cut does; add \"text\"");
}

static void *monster_at(struct campaign *campaign, int index)
{
    return &campaign->monsters.at[index];
}

static void *item_at(struct campaign *campaign, int index)
{
    return &campaign->items.at[index];
}

static void *trap_at(struct campaign *campaign, int index)
{
    return &campaign->traps.at[index];
}

static void *kit_at(struct campaign *campaign, int index)
{
    return &campaign->kits.at[index];
}

const struct definition_kind definition_kinds[DEFINITION_KIND_COUNT] = {
    {.file = "monsters.json",
     .fields = monster_fields,
     .at = monster_at,
     .list = "monsters",
     .noun = "monster",
     .key = "name",
     .key_bytes_max = NAME_BYTES_MAX,
     .offset = offsetof(struct load_context, monsters),
     .add = add_monster,
     .finish = finish_monster},
    {.file = "items.json",
     .fields = item_fields,
     .at = item_at,
     .list = "items",
     .noun = "item",
     .key = "name",
     .key_bytes_max = NAME_BYTES_MAX,
     .offset = offsetof(struct load_context, items),
     .add = add_item,
     .finish = finish_item},
    {.file = "traps.json",
     .fields = trap_fields,
     .at = trap_at,
     .list = "traps",
     .noun = "trap",
     .key = "name",
     .key_bytes_max = NAME_BYTES_MAX,
     .offset = offsetof(struct load_context, traps),
     .add = add_trap,
     .finish = finish_trap},
    {.file = "kits.json",
     .fields = kit_fields,
     .at = kit_at,
     .list = "kits",
     .noun = "kit",
     .key = "id",
     .key_bytes_max = WORD_BYTES - 1,
     .offset = offsetof(struct load_context, kits),
     .add = add_kit,
     .finish = finish_kit},
    {.file = "terrain.json",
     .since = 2,
     .before = "[]",
     .fields = material_fields,
     .at = material_at,
     .list = "terrain",
     .noun = "terrain",
     .key = "id",
     .key_bytes_max = WORD_BYTES - 1,
     .offset = offsetof(struct load_context, materials),
     .add = material_add,
     .finish = finish_material},
    {.file = "tickets.json",
     .since = 2,
     .before = "[]",
     .fields = ticket_fields,
     .at = ticket_at,
     .list = "tickets",
     .noun = "ticket",
     .key = "id",
     .key_bytes_max = WORD_BYTES - 1,
     .offset = offsetof(struct load_context, tickets),
     .add = ticket_add,
     .finish = finish_ticket},
    {.file = "furnishings.json",
     .since = 2,
     .before = "[]",
     .fields = furnishing_fields,
     .at = furnishing_at,
     .list = "furnishings",
     .noun = "furnishing",
     .key = "id",
     .key_bytes_max = WORD_BYTES - 1,
     .offset = offsetof(struct load_context, furnishings),
     .add = furnishing_add,
     .finish = furnishing_finish},
    {.file = "departments.json",
     .since = 2,
     .before = "[]",
     .fields = department_fields,
     .at = department_at,
     .list = "departments",
     .noun = "department",
     .key = "name",
     .key_bytes_max = NAME_BYTES_MAX,
     .offset = offsetof(struct load_context, departments),
     .add = department_add,
     .finish = department_finish},
    {.file = "cuts.json",
     .since = 2,
     .before = "[]",
     .fields = cut_fields,
     .at = cut_at,
     .list = "cuts",
     .noun = "cut",
     .key = "name",
     .key_bytes_max = NAME_BYTES_MAX,
     .offset = offsetof(struct load_context, cuts),
     .add = cut_add,
     .finish = finish_cut},
    {.file = "courses.json",
     .since = 2,
     .before = "[]",
     .fields = course_fields,
     .at = course_at,
     .list = "courses",
     .noun = "course",
     .key = "name",
     .key_bytes_max = NAME_BYTES_MAX,
     .offset = offsetof(struct load_context, courses),
     .add = course_add,
     .finish = course_finish},
    {.file = "tuning.json", .fields = tuning_fields, .offset = offsetof(struct campaign, tuning)},
    {.file = "words.json", .fields = wording_fields, .offset = offsetof(struct campaign, wording)},
};
