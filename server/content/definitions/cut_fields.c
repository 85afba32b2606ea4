#include "server/content/definitions/cut_fields.h"

#include "server/content/definitions/definition_fields.h"

enum { NOISE_STEPS_MAX = 30, PACK_ROOM_MAX = 52 };

#define HANDICAP_FIELD(key, handicap, most)                                                        \
    INT_FIELD(key, struct cut_def, handicaps[handicap], 0, most)

/* For a handicap that is either on or off. */
static void field_switch(const struct reading *reading)
{
    int *handicap = reading->to;
    bool is_on = *handicap;
    struct reading as_bool = *reading;
    as_bool.to = &is_on;
    field_bool(&as_bool);
    *handicap = is_on;
}

#define SWITCH_FIELD(key, handicap)                                                                \
    OTHER_FIELD(key, field_switch, struct cut_def, handicaps[handicap])

const struct file_field cut_fields[] = {
    {.key = "name"},
    TEXT_FIELD("text", struct cut_def, text, LINE_BYTES - 1),
    HANDICAP_FIELD("killNoise", HANDICAP_KILL_NOISE, NOISE_STEPS_MAX),
    HANDICAP_FIELD("goldLostPercent", HANDICAP_GOLD_LOST_PERCENT, 100),
    SWITCH_FIELD("oneWay", HANDICAP_ONE_WAY),
    HANDICAP_FIELD("packRoomLost", HANDICAP_PACK_ROOM_LOST, PACK_ROOM_MAX),
    HANDICAP_FIELD("inspectionTurns", HANDICAP_INSPECTION_TURNS, TURNS_MAX),
    SWITCH_FIELD("rechargeInFights", HANDICAP_RECHARGE_IN_FIGHTS),
    HANDICAP_FIELD("darkEveryFloors", HANDICAP_DARK_EVERY_FLOORS, CAMPAIGN_LEVELS_MAX),
    HANDICAP_FIELD("restPercent", HANDICAP_REST_PERCENT, 100),
    HANDICAP_FIELD("levelHpLostPercent", HANDICAP_LEVEL_HP_LOST_PERCENT, 100),
    {0},
};

void cut_add(struct load_context *context, char *name)
{
    *VEC_PUSH(&context->campaign->cuts) = (struct cut_def){.name = name, .text = (char *)""};
}

void *cut_at(struct campaign *campaign, int index)
{
    return &campaign->cuts.at[index];
}
