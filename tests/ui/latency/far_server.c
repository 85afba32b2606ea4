#include "tests/ui/latency/far_server.h"

#include "client/ui/game/game.h"

struct rig *far_rig(void)
{
    struct rig *rig = rig_playing();
    RIG_SEND(rig, REPLY_WELCOME, .welcome = {"Ada", "", "", .features = {"skip"}, .run = RIG_RUN});
    *VEC_PUSH(&rig->world.legend) =
        (struct legend_entry){CODE_DOOR, "door", {"+", "+", "brown"}, "door", .opens = true};
    rig->world.you.predictable = true;
    rig->settings.hints = false;
    view_free(&rig->shown);
    rig_show(rig);
    ui_round_trip(rig->ui, ROUND_TRIP_MS);
    return rig;
}

struct pos far_rig_random_cell(struct rng *rng)
{
    int x = 1 + (int)rng_below(rng, 28);
    return (struct pos){x, 1 + (int)rng_below(rng, 9)};
}

void far_rig_answer_at(struct rig *rig, int x, int y)
{
    rig->world.you.x = x;
    rig->world.you.y = y;
    rig_answer(rig);
}

static struct pos play(struct far_server *server, const struct command *command, struct pos at)
{
    struct rig *rig = server->rig;
    if (rng_percent(&server->rng, server->mishap_percent))
        return rng_percent(&server->rng, 50) ? at : far_rig_random_cell(&server->rng);
    if (command->kind == COMMAND_MOVE) {
        struct pos to = pos_step(at, command->dir);
        if (view_legend(&rig->world, *rig_cell(rig, to))->plain)
            return to;
        STR_COPY(rig->extra.refused, "blocked");
    } else if (command->kind == COMMAND_EXPLORE) {
        if (++server->steps_taken % server->chore_steps == 0)
            STR_COPY(rig->extra.stop, "discovery");
        bool east = server->steps_taken / 20 % 2 == 0;
        return (struct pos){int_clamp(at.x + (east ? 1 : -1), 1, 28), at.y};
    }
    return at;
}

static void answer(struct far_server *server, struct command command)
{
    struct rig *rig = server->rig;
    struct pos at = view_you(&rig->world);
    const struct precondition *only_if = &command.only_if;
    server->was_skipped =
        (only_if->continues && !server->chore_may_continue) ||
        (only_if->has_from && (server->was_skipped || !pos_equal(only_if->from, at)));
    if (server->was_skipped)
        STR_COPY(rig->extra.refused, REFUSED_SKIPPED);
    else
        at = play(server, &command, at);
    server->applied += !server->was_skipped;
    server->chore_may_continue = !*rig->extra.refused && !*rig->extra.stop;
    far_rig_answer_at(rig, at.x, at.y);
}

void far_server_tick(struct far_server *server)
{
    struct rig *rig = server->rig;
    while (server->due_ms.count < rig->acts.count) {
        int jitter_ms = (int)rng_below(&server->rng, 2 * server->jitter_ms + 1) - server->jitter_ms;
        *VEC_PUSH(&server->due_ms) = rig->now_ms + server->round_trip_ms + jitter_ms;
    }
    rig_wait(rig, 1);
    for (; server->answered < server->due_ms.count &&
           server->due_ms.at[server->answered] <= rig->now_ms;
         server->answered++)
        answer(server, rig->acts.at[server->answered]);
}

void far_server_press(struct far_server *server, int code)
{
    ui_keys(server->rig->ui, &(struct key){.code = code}, 1);
    rig_update(server->rig);
}

void far_server_settle(struct far_server *server)
{
    for (int quiet_ms = 0; quiet_ms < 100; quiet_ms = server->rig->unanswered ? 0 : quiet_ms + 1)
        far_server_tick(server);
}

struct far_server far_server_new(uint64_t seed, int round_trip_ms, int jitter_ms)
{
    struct far_server server = {.rig = far_rig(),
                                .rng = rng_stream(seed, 0),
                                .round_trip_ms = round_trip_ms,
                                .jitter_ms = jitter_ms,
                                .chore_steps = 60};
    ui_round_trip(server.rig->ui, round_trip_ms);
    return server;
}

void far_server_free(struct far_server *server)
{
    VEC_FREE(&server->due_ms);
    rig_free(server->rig);
}
