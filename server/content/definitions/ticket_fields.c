#include "server/content/definitions/ticket_fields.h"

#include "common/base/mem.h"
#include "server/content/definitions/definition_fields.h"

/* It leaves room for how the ticket stands. */
enum { TITLE_BYTES_MAX = 48 };

const struct file_field ticket_fields[] = {
    {.key = "id"},
    TEXT_FIELD("title", struct ticket_def, title, TITLE_BYTES_MAX),
    TEXT_FIELD("text", struct ticket_def, text, LINE_BYTES - 1),
    TEXT_FIELD("done", struct ticket_def, done, LINE_BYTES - 1),
    TEXT_FIELD("failed", struct ticket_def, failed, LINE_BYTES - 1),
    NAME_FIELD("who", struct ticket_def, who),
    CHOICE_FIELD("goal", struct ticket_def, goal, ticket_goal_names, false),
    RARITY_FIELDS(struct ticket_def),
    INT_FIELD("count", struct ticket_def, count, 1, TICKET_COUNT_MAX),
    INT_FIELD("alarm", struct ticket_def, alarm, 1, TURNS_MAX),
    OTHER_FIELD("terrain", field_material, struct ticket_def, material),
    OTHER_FIELD("item", field_item, struct ticket_def, item),
    OTHER_FIELD("supplies", field_item, struct ticket_def, supplies),
    {0},
};

void ticket_add(struct load_context *context, char *id)
{
    *VEC_PUSH(&context->campaign->tickets) = (struct ticket_def){
        .id = id,
        .title = id,
        .text = id,
        .done = (char *)"",
        .failed = (char *)"",
        .who = (char *)"The intern",
        .goal = GOAL_SWITCHES,
        .rarity = {.max_floor = DEF_NUMBER_MAX, .weight = RARITY_WEIGHT_DEFAULT},
        .count = 3,
        .alarm = 40,
        .material = DEF_NONE,
        .item = DEF_NONE,
        .supplies = DEF_NONE,
    };
}

void *ticket_at(struct campaign *campaign, int index)
{
    return &campaign->tickets.at[index];
}

void ticket_check(const struct location *where, const struct ticket_def *def)
{
    bool needs_item = def->goal == GOAL_RETRIEVE || def->goal == GOAL_STEAL;
    bool needs_material = !needs_item && def->goal != GOAL_ESCORT && def->goal != GOAL_SWITCHES;
    if ((needs_item && def->item == DEF_NONE) || (needs_material && def->material == DEF_NONE))
        REPORT_ERROR(where, "the goal \"%s\" needs \"%s\"; name one", ticket_goal_names[def->goal],
                     needs_item ? "item" : "terrain");
}
