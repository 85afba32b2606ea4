#include "tests/sim/scene.h"

#include "common/base/str.h"
#include "server/save/save.h"
#include "server/sim/building/layers.h"
#include "server/sim/items/pack.h"
#include "server/sim/map/sight.h"
#include "tests/support/campaigns.h"

#define HERO "'hp':5000,'minAttack':5,'maxAttack':5,'defence':4"
#define BRUTE "'name':'Brute','hp':5000,'minAttack':6,'maxAttack':6,'defence':0,'speed':100,'xp':10"

static void add_entity(struct buf *json, const char *type, struct pos pos, const char *fields)
{
    buf_format(json, "{'type':'%s','x':%d,'y':%d%s%s},", type, pos.x, pos.y, fields ? "," : "",
               fields ? fields : "");
}

static void read_cell(char symbol, struct pos pos, const struct scene_options *options,
                      struct buf *map, struct buf *json)
{
    buf_add_text(map, pos.x > 0 ? "," : "");
    buf_add_text(map, symbol == '#' ? "w" : symbol == '+' ? "-" : symbol == '>' ? "s" : "");
    if (symbol == '@')
        add_entity(json, "player", pos,
                   options->player ? options->player
                   : options->kit  ? NULL
                                   : HERO);
    if (symbol == 'm' || symbol == 'x')
        add_entity(json, "monster", pos, symbol == 'm' ? BRUTE : options->x);
    if (symbol == '^')
        add_entity(json, "spikes", pos, NULL);
}

static struct pos next_cell(struct pos pos, char symbol)
{
    return symbol == '\n' ? (struct pos){0, pos.y + 1} : (struct pos){pos.x + 1, pos.y};
}

static struct campaign *load(const char *drawing, const struct scene_options *options)
{
    struct buf map = {0};
    struct buf json = {0};
    buf_format(&json, "[%s", options->entities ? options->entities : "");
    for (struct pos pos = {0}; *drawing; pos = next_cell(pos, *drawing++)) {
        if (*drawing == '\n')
            buf_add_char(&map, '\n');
        else
            read_cell(*drawing, pos, options, &map, &json);
    }
    json.bytes[json.size - 1] = ']';
    for (char *quote = json.bytes; (quote = strchr(quote, '\''));)
        *quote = '"';
    struct content_file files[] = {{"a.csv", map.bytes},
                                   {"a.entities.json", json.bytes},
                                   {options->next_floor ? "b.csv" : NULL, options->next_floor},
                                   {0}};
    struct content_report report = {0};
    struct campaign *campaign = campaign_from_files(files, NULL, &report);
    ck_assert_msg(campaign, "%s", report.errors.at[0]);
    content_report_free(&report);
    buf_free(&map);
    buf_free(&json);
    return campaign;
}

/* What a CSV map has no code for. */
static void draw_terrain(const char *drawing, struct plan *plan)
{
    static const char symbols[] = "LH:~";
    static const uint8_t tiles[] = {TERRAIN_DOOR_LOCKED, TERRAIN_DOOR_HIDDEN, TERRAIN_HOLE,
                                    TERRAIN_FLOOR | TILE_DARK};
    for (struct pos pos = {0}; *drawing; pos = next_cell(pos, *drawing++))
        if (strchr(symbols, *drawing))
            plan->tiles[size_index(plan->size, pos)] = tiles[strchr(symbols, *drawing) - symbols];
}

static const char *join_as(struct scene *scene, int player, const char *kit)
{
    static const char *const names[] = {"Ada", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"};
    struct input input = {.kind = INPUT_JOIN, .account = player, .beside = ADA};
    STR_COPY(input.name, names[player - 1]);
    STR_COPY(input.kit, kit ? kit : "");
    return scene_input(scene, input);
}

const char *scene_join(struct scene *scene, int player)
{
    return join_as(scene, player, NULL);
}

static struct scene begin(struct campaign *campaign, const char *drawing,
                          struct scene_options options)
{
    struct scene scene = {.campaign = campaign};
    scene.world =
        sim_create(scene.campaign,
                   &(struct world_setup){.run = 1, .seed = options.seed, .casual = options.casual});
    ck_assert_str_eq(join_as(&scene, ADA, options.kit), "");
    for (int player = BOB; strchr(drawing, '0' + player); player++) {
        struct pos pos = {0};
        for (const char *symbol = drawing; *symbol != '0' + player; symbol++)
            pos = next_cell(pos, *symbol);
        ck_assert_str_eq(join_as(&scene, player, options.kit), "");
        floor_move(scene_floor(&scene), &scene_who(&scene, player)->actor, pos);
        sight_update(scene.world, scene_floor(&scene));
        sight_remember(scene.world, scene_floor(&scene));
    }
    return scene;
}

struct scene scene_with(const char *drawing, struct scene_options options)
{
    struct campaign *campaign = load(drawing, &options);
    draw_terrain(drawing, &campaign->levels.at[0].plan);
    return begin(campaign, drawing, options);
}

#define BUILDING_LEGEND                                                                            \
    "w = water\np = paper\nf = fire\no = oil\ng = glue\nc = cheese\nu = fumes\ns = steam\n"        \
    "b = beltEast\nS = shredder\nT = trolley\nC = canister\nW = cooler\nZ = breaker\nk = cable\n"  \
    "m = monster \"Brute\" " BRUTE_FIELDS                                                          \
    "\nM = monster \"Brute\" asleep=true speed=1 " BRUTE_FIELDS "\n"                               \
    "2 = floor\n3 = floor\n4 = floor\n5 = floor\n6 = floor\n7 = floor\n8 = floor\n"
#define BRUTE_FIELDS "hp=5000 minAttack=6 maxAttack=6 defence=0 xp=10"

struct scene scene_in_building(const char *legend, const char *drawing, const char *kit)
{
    struct buf map = {0};
    buf_format(&map, BUILDING_LEGEND "%s\n%s", legend, drawing);
    struct content_report report = {0};
    struct campaign *campaign = campaign_from_files(
        (struct content_file[]){
            {"campaign.json", "{\"levels\": [{\"map\": \"a.txt\"}]}"}, {"a.txt", map.bytes}, {0}},
        NULL, &report);
    ck_assert_msg(campaign, "%s", report.errors.at[0]);
    content_report_free(&report);
    buf_free(&map);
    struct scene scene = begin(campaign, drawing, (struct scene_options){.kit = kit});
    WORLD_EACH_CHARACTER (who, scene.world) {
        who->base.hp = who->actor.hp = 5000;
        character_refresh(who);
    }
    return scene;
}

const char *scene_material(const struct scene *scene, int x, int y)
{
    const struct material_def *top = layers_top(scene_floor(scene), (struct pos){x, y}, false);
    return top ? top->id : "";
}

int scene_count_material(const struct scene *scene, const char *id)
{
    const struct floor *floor = scene_floor(scene);
    int count = 0;
    for (size_t i = 0; i < size_area(floor->size); i++)
        LAYERS_EACH (def, floor, size_pos(floor->size, i))
            count += str_equal(def->id, id);
    return count;
}

struct scene scene_from(const char *drawing)
{
    return scene_with(drawing, (struct scene_options){0});
}

struct scene scene_tower(uint64_t seed, int players)
{
    struct scene scene = {.campaign = campaign_from_stock(CONTENT_TOWER)};
    scene.world = sim_create(scene.campaign, &(struct world_setup){.run = 1, .seed = seed});
    for (int player = ADA; player <= players; player++)
        ck_assert_str_eq(scene_join(&scene, player), "");
    return scene;
}

void scene_free(struct scene *scene)
{
    sim_destroy(scene->world);
    content_free(scene->campaign);
    event_list_free(&scene->events);
    view_free(&scene->view);
}

const char *scene_input(struct scene *scene, struct input input)
{
    scene->outcome = sim_apply(scene->world, &input);
    sim_events(scene->world, ADA, &scene->events);
    return scene->outcome.refused ? scene->outcome.refused : "";
}

const char *scene_act(struct scene *scene, int player, struct command command)
{
    return scene_input(scene,
                       (struct input){.kind = INPUT_ACT, .account = player, .command = command});
}

const char *scene_move(struct scene *scene, int player, enum dir dir)
{
    return SCENE_DO(scene, player, .kind = COMMAND_MOVE, .has_dir = true, .dir = dir);
}

void scene_wait(struct scene *scene, int player, int turns)
{
    while (turns-- > 0)
        SCENE_DO(scene, player, .kind = COMMAND_WAIT);
}

void scene_wait_to_hear(struct scene *scene, const char *words)
{
    for (int turn = 0; !scene_heard(scene, words); turn++) {
        ck_assert_msg(turn < 60, "never heard \"%s\"", words);
        scene_wait(scene, ADA, 1);
    }
}

void scene_restart(struct scene *scene)
{
    struct buf bytes = {0};
    const char *why = "";
    ck_assert(save_world(scene->world, &bytes));
    sim_destroy(scene->world);
    scene->world = save_load_world(scene->campaign, bytes.bytes, bytes.size, &why);
    ck_assert_msg(scene->world, "%s", why);
    buf_free(&bytes);
}

struct character *scene_who(const struct scene *scene, int player)
{
    return world_account(scene->world, player);
}

struct floor *scene_floor(const struct scene *scene)
{
    return world_floor_of(scene->world, scene_who(scene, ADA));
}

struct monster *scene_monster(const struct scene *scene, size_t index)
{
    ck_assert_uint_lt(index, scene_floor(scene)->monsters.count);
    return scene_floor(scene)->monsters.at[index];
}

void scene_clear_monsters(struct floor *floor, int spared)
{
    for (size_t i = 0; i < floor->monsters.count; i++) {
        struct actor *monster = &floor->monsters.at[i]->actor;
        if (monster->id != spared) {
            floor_vacate(floor, monster->pos);
            monster->hp = 0;
        }
    }
    floor_sweep_dead(floor);
}

const struct view *scene_view(struct scene *scene, int player)
{
    sim_view(scene->world, player, &scene->view);
    return &scene->view;
}

const struct item_def *scene_item_def(const struct scene *scene, const char *name)
{
    VEC_EACH (const struct item_def, def, &scene->campaign->items)
        if (str_equal(def->name, name))
            return def;
    ck_abort_msg("no item is called %s", name);
}

int scene_give(struct scene *scene, int player, const char *name, int count)
{
    const struct item_def *def = scene_item_def(scene, name);
    pack_stow(scene_who(scene, player), item_create(scene->world, def, count));
    return pack_find_def(scene_who(scene, player), def)->id;
}

int scene_carried(const struct scene *scene, int player, const char *name)
{
    const struct item *item = pack_find_def(scene_who(scene, player), scene_item_def(scene, name));
    return item ? item->count : 0;
}

int scene_blows_on(const struct scene *scene, int player)
{
    int blows = 0;
    VEC_EACH (const struct event, event, &scene->events)
        blows +=
            str_equal(event->kind, "attack") && event->on == scene_who(scene, player)->actor.id;
    return blows;
}

bool scene_heard(const struct scene *scene, const char *words)
{
    VEC_EACH (const struct event, event, &scene->events)
        if (event->text && strstr(event->text, words))
            return true;
    return false;
}
