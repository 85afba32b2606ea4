/* Real play on generated floors over the slow line: how many steps are predicted and how well, and
 * how exploring compares with loopback. The careful bot makes the choices. */
#include "common/base/mem.h"
#include "common/base/str.h"
#include "tests/bench/player.h"
#include "tests/bench/rows.h"
#include "tests/bench/slow_line.h"

enum {
    HELD_KEY_MS = 33,
    TAP_MS = 120,
    HELD_STEPS_MIN = 4, /* A shorter stretch is tapped out. */
    OVERSHOOT_EVERY = 4,
    WALKING_SPELLS = 9, /* Each as long as a spell of load. */
    LAST_FLOOR = 3,
    EXPLORED_FLOORS = 5,
    REACTION_MS = 250,
    ORDERS_MAX = 2000,
};

static bool is_door(const struct view *view, struct pos cell)
{
    const struct legend_entry *entry = view_legend(view, view_cell(view, cell));
    return entry && str_equal(entry->type, "door");
}

/* By what a player sees, and not by `plain`, which is under test. */
static bool looks_passable(const struct game *game, struct pos cell)
{
    const struct legend_entry *entry = view_legend(&game->view, view_cell(&game->view, cell));
    const struct thing *thing = game_thing_at(game, cell);
    return entry && !entry->solid && !words_hold("trap,spikes,hazard,object", entry->type) &&
           (!thing || str_equal(thing->kind, "item") || str_equal(thing->type, "torch"));
}

static bool borders_unknown(const struct view *view, struct pos cell)
{
    for (enum dir dir = 0; dir < DIR_NONE; dir++)
        if (size_holds(view->size, pos_step(cell, dir)) &&
            view_cell(view, pos_step(cell, dir)) == CELL_UNKNOWN)
            return true;
    return false;
}

/* The first straight stretch of a path, with a key more for each door to open. */
struct stretch {
    enum dir dir;
    int keys;
};

struct visit {
    struct pos cell;
    struct stretch first;
    bool has_turned;
};

/* Toward the nearest unseen place. It has no keys where there is none. */
static struct stretch next_stretch(const struct game *game)
{
    static const enum dir dirs[] = {DIR_N, DIR_E, DIR_S, DIR_W, DIR_NE, DIR_SE, DIR_SW, DIR_NW};
    const struct view *view = &game->view;
    bool *seen = mem_alloc(size_area(view->size), sizeof *seen);
    VEC(struct visit) visits = {0};
    VEC_PUSH(&visits)->cell = game_you(game);
    struct stretch found = {0};
    for (size_t next = 0; next < visits.count && found.keys == 0; next++) {
        struct visit from = visits.at[next];
        if (borders_unknown(view, from.cell))
            found = from.first;
        for (size_t i = 0; i < COUNT_OF(dirs); i++) {
            struct visit to = {pos_step(from.cell, dirs[i]), from.first, from.has_turned};
            if (!looks_passable(game, to.cell) || seen[size_index(view->size, to.cell)])
                continue;
            seen[size_index(view->size, to.cell)] = true;
            to.has_turned |= next > 0 && dirs[i] != from.first.dir;
            if (!to.has_turned)
                to.first = (struct stretch){dirs[i], from.first.keys + 1 + is_door(view, to.cell)};
            *VEC_PUSH(&visits) = to;
        }
    }
    VEC_FREE(&visits);
    free(seen);
    return found;
}

/* The keys do not wait for the screen, but a player looks before turning. */
static void walk_stretch(struct player *player, struct stretch stretch, bool overshoots)
{
    bool held = stretch.keys >= HELD_STEPS_MIN;
    const struct game *game = &player->ui->live;
    bool was_shown = true;
    for (int key = 0; key < stretch.keys + (held && overshoots) && !game->view.you.danger; key++) {
        struct pos from = game_you(game);
        player_order(player,
                     (struct command){.kind = COMMAND_MOVE, .has_dir = true, .dir = stretch.dir});
        was_shown = !pos_equal(from, game_you(game));
        player_wait(player, held ? HELD_KEY_MS : TAP_MS);
    }
    player_wait(player, held ? TAP_MS : 0);
    if (!was_shown || game->view.you.danger)
        player_settle(player);
}

/* Wherever the bot would explore, it walks by hand. */
static void play_by_hand(struct player *player, int for_ms)
{
    const struct game *game = &player->ui->live;
    struct command command;
    for (int count = 0; player_now_ms(player) < for_ms && game->view.floor <= LAST_FLOOR &&
                        player_decide(player, &command);
         count++) {
        bool walks = command.kind == COMMAND_EXPLORE && game->view.floor > 0;
        struct stretch stretch = walks ? next_stretch(game) : (struct stretch){0};
        if (stretch.keys > 0 && !game->view.you.danger) {
            walk_stretch(player, stretch, count % OVERSHOOT_EVERY == 0);
        } else {
            player_settle(player);
            player_order(player, command);
            player_settle(player);
        }
    }
    player_settle(player);
}

static double percent(int part, int whole)
{
    return 100.0 * part / whole;
}

void row_predictions(struct bench *bench)
{
    struct rig rig = rig_open(RIG_SERVER, bench->disk_folder);
    struct slow_line line;
    slow_line_open(&line, &rig);
    struct player_tally tally = {0};
    for (int seed = 1, left_ms = WALKING_SPELLS * bench->seconds * 1000; left_ms > 0; seed++) {
        struct player player;
        player_open(&player, line.invite, "Walker", seed, &tally);
        play_by_hand(&player, left_ms);
        left_ms -= player_now_ms(&player);
        player_close(&player);
    }
    slow_line_close(&line);
    rig_close(&rig);
    if (tally.plain_steps == 0 || tally.attacks == 0)
        bench_abort("%d steps and %d attacks are too few: give it more --seconds",
                    tally.plain_steps, tally.attacks);

    double shown = percent(tally.plain_steps_shown, tally.plain_steps);
    double wrong = percent(tally.wrong_predictions, int_max(tally.predictions, 1));
    verdicts_add(&bench->verdicts, "Plain steps that are predicted, with no enemy in sight",
                 "At least 95%", shown >= 95, "%.1f%%: %d of %d", shown, tally.plain_steps_shown,
                 tally.plain_steps);
    verdicts_add(&bench->verdicts, "Predictions that were wrong", "Under 1%", wrong < 1,
                 "%.2f%%: %d of %d", wrong, tally.wrong_predictions, tally.predictions);
    int answer_ms = samples_percentile(&tally.attack_answer_ms, 50);
    verdicts_add(&bench->verdicts, "An attack over 150 ms",
                 "The swing shows at once, and the result after one round trip",
                 tally.swings_shown == tally.attacks && answer_ms < 2 * SLOW_LINE_DELAY_MS * 1.2,
                 "%d of %d swings in the key's own frame; the result after a median of %d ms",
                 tally.swings_shown, tally.attacks, answer_ms);
    VEC_FREE(&tally.attack_answer_ms);
}

struct exploration {
    int presses;
    int turns;
    int total_ms;        /* From each press of the key until the @ has stopped. */
    sample_list gaps_ms; /* Between two moves of the @ in one press. */
    int jumps;           /* Moves of more than one cell. */
};

static void time_press(struct player *player, struct command explore, struct exploration *result)
{
    size_t first = player->move_ms.count;
    int pressed_ms = player_now_ms(player);
    int turn = player->ui->live.view.you.turn;
    player_order(player, explore);
    player_settle(player);
    result->presses++;
    result->turns += player->ui->live.view.you.turn - turn;
    result->total_ms += player_now_ms(player) - pressed_ms;
    for (size_t i = first + 1; i < player->move_ms.count; i++) {
        *VEC_PUSH(&result->gaps_ms) = player->move_ms.at[i] - player->move_ms.at[i - 1];
        result->jumps += player->move_cells.at[i] > 1;
    }
}

static void explore_first_floor(const char *invite, const char *name, int seed,
                                struct exploration *result)
{
    struct player_tally tally = {0};
    struct player player;
    player_open(&player, invite, name, seed, &tally);
    const struct view *view = &player.ui->live.view;
    struct command command;
    for (int i = 0; i < ORDERS_MAX && view->floor <= 1 && player_decide(&player, &command); i++) {
        player_wait(&player, REACTION_MS);
        if (command.kind == COMMAND_EXPLORE && view->floor == 1) {
            time_press(&player, command, result);
        } else {
            player_order(&player, command);
            player_settle(&player);
        }
    }
    player_close(&player);
    VEC_FREE(&tally.attack_answer_ms);
}

void row_exploring(struct bench *bench)
{
    struct rig rig = rig_open(RIG_SERVER, bench->disk_folder);
    struct slow_line line;
    slow_line_open(&line, &rig);
    struct exploration near = {0};
    struct exploration far = {0};
    for (int seed = 1; seed <= int_max(EXPLORED_FLOORS * bench->percent / 100, 1); seed++) {
        explore_first_floor(rig.invite, "Near", seed, &near);
        explore_first_floor(line.invite, "Far", seed, &far);
    }
    slow_line_close(&line);
    rig_close(&rig);
    if (near.turns != far.turns || near.turns == 0)
        bench_abort("exploring took %d turns on loopback, and %d from afar", near.turns, far.turns);

    double ratio = (double)far.total_ms / near.total_ms;
    verdicts_add(&bench->verdicts, "Exploring a floor over 150 ms, against loopback",
                 "At most 1.2 times as long", ratio <= 1.2,
                 "%.2f times: %.1f s against %.1f s, for %d turns and %d presses of the key", ratio,
                 far.total_ms / 1e3, near.total_ms / 1e3, far.turns, far.presses);
    int far_ms = samples_percentile(&far.gaps_ms, 95);
    int near_ms = samples_percentile(&near.gaps_ms, 95);
    verdicts_add(&bench->verdicts, "The pause between two of its steps, p95",
                 "At most 1.2 times as long", far_ms <= 1.2 * near_ms,
                 "%d ms against %d ms; %d and %d moves of more than a cell", far_ms, near_ms,
                 far.jumps, near.jumps);
    VEC_FREE(&near.gaps_ms);
    VEC_FREE(&far.gaps_ms);
}
