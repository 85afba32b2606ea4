#include "common/model/lobby.h"

static const struct field run_options_field_rows[] = {
    FIELD_OPTIONAL(struct run_options, campaign, "campaign"),
    FIELD_OPTIONAL(struct run_options, seed, "seed"),
    FIELD_OPTIONAL(struct run_options, mode, "mode"),
    FIELD_OPTIONAL(struct run_options, kit, "kit"),
    FIELD_OPTIONAL(struct run_options, cuts, "cuts"),
    FIELD_OPTIONAL(struct run_options, daily, "daily"),
    FIELD_OPTIONAL(struct run_options, is_private, "private"),
    FIELD_OPTIONAL(struct run_options, again, "again"),
};

static const struct field run_field_rows[] = {
    FIELD(struct lobby_run, run, "run"),
    FIELD(struct lobby_run, campaign, "campaign"),
    FIELD(struct lobby_run, mode, "mode"),
    FIELD(struct lobby_run, players, "players"),
    FIELD(struct lobby_run, party_size, "partySize"),
    FIELD(struct lobby_run, floor, "floor"),
    FIELD_OPTIONAL(struct lobby_run, live, "live"),
    FIELD_OPTIONAL(struct lobby_run, yours, "yours"),
    FIELD_OPTIONAL(struct lobby_run, full, "full"),
    FIELD_OPTIONAL(struct lobby_run, daily, "daily"),
    FIELD_OPTIONAL(struct lobby_run, is_private, "private"),
    FIELD_OPTIONAL(struct lobby_run, cuts, "cuts"),
    FIELD_OPTIONAL(struct lobby_run, kit, "kit"),
    FIELD_OPTIONAL(struct lobby_run, level, "level"),
    FIELD_OPTIONAL(struct lobby_run, played, "played"),
};

static const struct field player_field_rows[] = {
    FIELD(struct lobby_player, name, "name"),
    FIELD(struct lobby_player, doing, "doing"),
    FIELD_OPTIONAL(struct lobby_player, run, "run"),
    FIELD_OPTIONAL(struct lobby_player, floor, "floor"),
    FIELD_OPTIONAL(struct lobby_player, daily, "daily"),
};

static const struct field choice_field_rows[] = {
    FIELD(struct lobby_choice, id, "id"),
    FIELD(struct lobby_choice, name, "name"),
    FIELD_OPTIONAL(struct lobby_choice, text, "text"),
};

const struct field_table run_options_fields =
    FIELD_TABLE(struct run_options, run_options_field_rows);
const struct field_table lobby_run_fields = FIELD_TABLE(struct lobby_run, run_field_rows);
const struct field_table lobby_player_fields = FIELD_TABLE(struct lobby_player, player_field_rows);
const struct field_table lobby_choice_fields = FIELD_TABLE(struct lobby_choice, choice_field_rows);

void lobby_free(struct lobby *lobby)
{
    VEC_FREE(&lobby->runs);
    VEC_FREE(&lobby->online);
    VEC_FREE(&lobby->campaigns);
    VEC_FREE(&lobby->modes);
    VEC_FREE(&lobby->kits);
    VEC_FREE(&lobby->cuts);
    *lobby = (struct lobby){0};
}
