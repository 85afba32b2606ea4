#include "common/model/lobby.h"

static const struct field run_options_fields[] = {
    FIELD_OPTIONAL(struct run_options, campaign, "campaign"),
    FIELD_OPTIONAL(struct run_options, seed, "seed"),
    FIELD_OPTIONAL(struct run_options, mode, "mode"),
    FIELD_OPTIONAL(struct run_options, kit, "kit"),
    FIELD_OPTIONAL(struct run_options, daily, "daily"),
    FIELD_OPTIONAL(struct run_options, is_private, "private"),
    FIELD_OPTIONAL(struct run_options, again, "again"),
};

static const struct field run_fields[] = {
    FIELD(struct lobby_run, run, "run"),
    FIELD(struct lobby_run, campaign, "campaign"),
    FIELD(struct lobby_run, mode, "mode"),
    FIELD(struct lobby_run, players, "players"),
    FIELD(struct lobby_run, party_size, "partySize"),
    FIELD(struct lobby_run, floor, "floor"),
    FIELD_OPTIONAL(struct lobby_run, live, "live"),
    FIELD_OPTIONAL(struct lobby_run, yours, "yours"),
    FIELD_OPTIONAL(struct lobby_run, daily, "daily"),
    FIELD_OPTIONAL(struct lobby_run, is_private, "private"),
};

static const struct field player_fields[] = {
    FIELD(struct lobby_player, name, "name"),
    FIELD(struct lobby_player, doing, "doing"),
    FIELD_OPTIONAL(struct lobby_player, run, "run"),
    FIELD_OPTIONAL(struct lobby_player, floor, "floor"),
};

static const struct field choice_fields[] = {
    FIELD(struct lobby_choice, id, "id"),
    FIELD(struct lobby_choice, name, "name"),
    FIELD_OPTIONAL(struct lobby_choice, text, "text"),
};

const struct record_type run_options_record = RECORD_TYPE(struct run_options, run_options_fields);
const struct record_type lobby_run_record = RECORD_TYPE(struct lobby_run, run_fields);
const struct record_type lobby_player_record = RECORD_TYPE(struct lobby_player, player_fields);
const struct record_type lobby_choice_record = RECORD_TYPE(struct lobby_choice, choice_fields);

void lobby_free(struct lobby *lobby)
{
    VEC_FREE(&lobby->runs);
    VEC_FREE(&lobby->online);
    VEC_FREE(&lobby->campaigns);
    VEC_FREE(&lobby->modes);
    VEC_FREE(&lobby->kits);
    lobby->online_total = 0;
}
