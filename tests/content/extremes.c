/* Whatever the loader accepts, the rules can play: seeded mods and levels, with every mechanic in
 * every place and numbers at the ends of their ranges, under random commands. */
#include "common/base/rng.h"
#include "common/base/str.h"
#include "server/content/definitions/definition_fields.h"
#include "server/content/definitions/definition_kinds.h"
#include "server/sim/sim.h"
#include "tests/content/attempt.h"
#include "tests/support/suite.h"

enum { SEED_COUNT = 40, ACTS = 250, PLAYERS = 2, DEFINITIONS = 4, SIDE = 7 };

struct author {
    struct rng rng;
    struct buf text;
};

static int pick_number(struct author *author, int low, int high)
{
    const int numbers[] = {low, high, int_clamp(1, low, high), int_clamp(5, low, high)};
    return numbers[rng_below(&author->rng, COUNT_OF(numbers))];
}

static void write_number(struct author *author, const char *key, int low, int high)
{
    buf_format(&author->text, ", '%s': %d", key, pick_number(author, low, high));
}

#define PICK(author, names) ((names)[rng_below(&(author)->rng, COUNT_OF(names))])

static void write_effects_aimed(struct author *author, const char *key, int first_aim)
{
    static const char *const terrains[] = {"Thing 0",  "Thing 1", "fire", "fumes",
                                           "canister", "cable",   "water"};
    buf_format(&author->text, ", '%s': [", key);
    for (int i = 0; i < 3; i++) {
        const char *kind = PICK(author, effect_names);
        bool summons = str_equal(kind, "summon");
        buf_format(&author->text, "%s{'do': '%s', 'monster': 'Thing %d'", i ? ", " : "", kind, i);
        int aim = rng_range(&author->rng, first_aim, AIM_COUNT - 1);
        buf_format(&author->text, ", 'aim': '%s', 'item': 'Thing %d'", effect_aim_names[aim], i);
        buf_format(&author->text, ", 'terrain': '%s'", PICK(author, terrains));
        buf_format(&author->text, ", 'into': '%s'", PICK(author, terrains));
        write_number(author, "amount", 0, summons ? 10 : DEF_NUMBER_MAX);
        write_number(author, "perLevel", 0, summons ? 0 : 1000);
        write_number(author, "radius", aim >= AIM_OTHERS, RANGE_MAX);
        buf_add_char(&author->text, '}');
    }
    buf_add_char(&author->text, ']');
}

static void write_effects(struct author *author, const char *key)
{
    write_effects_aimed(author, key, AIM_TARGET);
}

static void write_hooks(struct author *author)
{
    buf_add_text(&author->text, ", 'hooks': [");
    for (int i = 0; i < 6; i++) {
        int event = rng_below(&author->rng, HOOK_EVENT_COUNT);
        bool has_target = hook_event_defs[event].has_target && event != HOOK_KILL;
        buf_format(&author->text, "%s{'on': '%s'", i ? ", " : "", hook_event_names[event]);
        write_number(author, "cooldown", 0, TURNS_MAX);
        write_effects_aimed(author, "effects", has_target ? AIM_TARGET : AIM_SELF);
        buf_add_char(&author->text, '}');
    }
    buf_add_char(&author->text, ']');
}

static void write_perk(struct author *author)
{
    const struct perk_def *perk = &PICK(author, perk_defs);
    int amount = perk->drawback && rng_percent(&author->rng, 50) ? -100 : 1000;
    buf_format(&author->text, ", 'perks': {'%s': %d}", perk->name, amount);
}

static void write_behaviours(struct author *author)
{
    buf_add_text(&author->text, ", 'behaviours': [{'do': 'melee'}");
    for (int i = 0; i < 3; i++) {
        buf_format(&author->text, ", {'do': '%s'", PICK(author, behaviour_names));
        write_number(author, "range", 1, RANGE_MAX);
        write_number(author, "radius", 0, 3);
        write_number(author, "power", 0, 1000);
        write_effects(author, "effects");
        buf_add_char(&author->text, '}');
    }
    buf_add_char(&author->text, ']');
}

/* An item may have hooks only if its type is gear. */
static bool has_type(const struct file_field *fields)
{
    while (fields->key && !str_equal(fields->key, "type"))
        fields++;
    return fields->key != NULL;
}

/* The ranges are the loader's own. One end of each pair is left to follow the other. */
static void write_fields(struct author *author, const struct file_field *fields)
{
    for (const struct file_field *field = fields; field->key; field++) {
        const char *key = field->key;
        if (field->read == field_int && strncmp(key, "max", 3) != 0)
            write_number(author, key, field->low, field->high);
        else if (field->read == field_effects)
            write_effects(author, key);
        else if (str_equal(key, "behaviours"))
            write_behaviours(author);
        else if (str_equal(key, "type"))
            buf_format(&author->text, ", 'type': '%s'", PICK(author, item_type_names));
        else if (str_equal(key, "perks"))
            write_perk(author);
        else if (str_equal(key, "hooks") && !has_type(fields))
            write_hooks(author);
        else if (str_equal(key, "text"))
            buf_add_text(&author->text, ", 'text': 'A thing.'");
        else if (str_equal(key, "rows"))
            buf_add_text(&author->text, ", 'rows': ['fire . canister', 'cable water #']");
        else if (str_equal(key, "items"))
            buf_add_text(&author->text, ", 'items': ['Thing 0', 'Thing 1', 'Thing 2', 'Thing 3']");
    }
}

static char *write_file(struct author *author, const struct definition_kind *kind)
{
    for (int i = 0; i < (kind->list ? DEFINITIONS : 1); i++) {
        if (kind->list)
            buf_format(&author->text, "%c{'%s': 'Thing %d'", i ? ',' : '[', kind->key, i);
        else
            buf_add_text(&author->text, "{'version': 1");
        write_fields(author, kind->fields);
        buf_add_char(&author->text, '}');
    }
    buf_add_text(&author->text, kind->list ? "]" : "");
    return buf_take(&author->text);
}

/* With no border, and with things on each other and in walls. */
static char *write_entities(struct author *author)
{
    static const char *const types[] = {"monster", "monster", "item", "trap", "spikes", "chest",
                                        "lever",   "trigger", "door", "wall", "npc",    "stairs"};
    for (int i = 0; i < 2 * SIDE; i++) {
        buf_format(&author->text, "%c{'type': '%s', 'name': 'Thing %d', 'target': 'Gate'",
                   i ? ',' : '[', PICK(author, types), i % DEFINITIONS);
        write_number(author, "x", 0, SIDE - 1);
        buf_format(&author->text, ", 'y': %d}", rng_below(&author->rng, SIDE));
    }
    buf_add_text(&author->text,
                 ", {'type': 'wall', 'name': 'Gate', 'solid': false, 'x': 2, 'y': 2}]");
    return buf_take(&author->text);
}

static const char manifest[] =
    "{'levels': [{'name': 'A', 'map': 'a.csv', 'rules': ["
    "  {'on': 'step', 'x': 2, 'y': 1, 'do': [{'give': 'Thing 1'}, {'close': 'Gate'}, {'go': 'B'}]},"
    "  {'on': 'step', 'x': 1, 'y': 2, 'do': [{'take': 'Thing 0'}, {'go': 'A'}]},"
    "  {'on': 'bump', 'terrain': 'wall', 'once': true, 'do': {'open': 'Gate'}}]},"
    " {'name': 'B', 'generate': 'any', 'depth': 256, 'supply': 'Thing 2',"
    "  'rules': {'on': 'enter', 'do': {'go': 'A'}}}]}";

/* The loader refuses a few of the combinations. */
static struct attempt attempt_seed(uint64_t seed)
{
    struct author author = {.rng = rng_stream(seed, 0)};
    char *texts[DEFINITION_KIND_COUNT + 2] = {text_repeated("", ",,,,,,\n", SIDE, ""),
                                              write_entities(&author)};
    struct content_file files[COUNT_OF(texts) + 2] = {
        {"campaign.json", manifest}, {"a.csv", texts[0]}, {"entities.json", texts[1]}};
    for (size_t i = 0; i < DEFINITION_KIND_COUNT; i++) {
        texts[i + 2] = write_file(&author, &definition_kinds[i]);
        files[i + 3] = (struct content_file){definition_kinds[i].file, texts[i + 2]};
    }
    struct attempt attempt = attempt_load(files, NULL);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        free(texts[i]);
    return attempt;
}

static struct command pick_command(struct rng *rng, const struct view *view)
{
    struct command command = {.kind = COMMAND_MOVE, .has_dir = true};
    if (rng_percent(rng, 60))
        command.kind = (enum command_kind)rng_below(rng, COMMAND_KIND_COUNT);
    if (command.kind == COMMAND_GIVE_UP)
        command.kind = COMMAND_FIGHT;
    command.dir = (enum dir)rng_below(rng, DIR_COUNT);
    if (view->pack.count)
        command.item = view->pack.at[rng_below(rng, (int)view->pack.count)].id;
    return command;
}

static void play(const struct campaign *campaign, uint64_t seed)
{
    struct world *world = sim_create(campaign, &(struct world_setup){.seed = seed, .casual = true});
    struct rng rng = rng_stream(seed, 1);
    struct view view = {0};
    for (int64_t account = 1; account <= PLAYERS; account++) {
        struct input input = {.kind = INPUT_JOIN, .account = account, .name = "Ada"};
        STR_FORMAT(input.kit, "Thing %d", (int)account);
        sim_apply(world, &input);
    }
    for (int acts = 0; acts < ACTS; acts++) {
        int64_t account =
            sim_character_at(world, (size_t)rng_below(&rng, (int)sim_character_count(world)))
                .account;
        sim_view(world, account, &view);
        ck_assert(view.you.hp >= 0 && view.you.hp <= view.you.max_hp);
        ck_assert(size_holds(view.size, (struct pos){view.you.x, view.you.y}));
        struct input input = {
            .kind = INPUT_ACT, .account = account, .command = pick_command(&rng, &view)};
        struct look look;
        sim_look(world, account, (struct look_query){.item = input.command.item}, &look);
        sim_look(world, account,
                 (struct look_query){
                     .at = pos_step((struct pos){view.you.x, view.you.y}, input.command.dir)},
                 &look);
        sim_apply(world, &input);
    }
    view_free(&view);
    sim_destroy(world);
}

START_TEST(what_loads_can_be_played)
{
    int played = 0;
    for (uint64_t seed = 0; seed < SEED_COUNT; seed++) {
        struct attempt attempt = attempt_seed(seed);
        if (attempt.campaign)
            play(attempt.campaign, seed);
        played += attempt.campaign != NULL;
        attempt_free(&attempt);
    }
    ck_assert_int_gt(played, SEED_COUNT / 2);
}

TEST_MAIN(what_loads_can_be_played)
