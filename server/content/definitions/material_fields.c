#include "server/content/definitions/material_fields.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/content/definitions/definition_fields.h"

static const char *const direction_names[] = {
    "none", "north", "northEast", "east", "southEast", "south", "southWest", "west", "northWest"};

static const char *const motion_names[MOTION_COUNT] = {"none", "flicker", "ripple", "drift"};

static void field_becomes(const struct reading *reading)
{
    if (json_is(reading->value, JSON_STRING) &&
        str_equal_nocase(json_text(reading->value), "nothing"))
        *(int *)reading->to = MATERIAL_GONE;
    else
        field_material(reading);
}

static const struct file_field reaction_fields[] = {
    OTHER_FIELD("becomes", field_becomes, struct reaction, becomes),
    INT_FIELD("chance", struct reaction, chance, 0, 100),
    BOOL_FIELD("chains", struct reaction, chains),
    TEXT_FIELD("text", struct reaction, text, LINE_BYTES - 1),
    OTHER_FIELD("effects", field_effects, struct reaction, effects),
    {0},
};

/* A name alone is what it becomes, and `false` takes a stock reaction away. */
static void field_reaction(const struct reading *reading)
{
    struct reaction *reaction = reading->to;
    *reaction = (struct reaction){.exists = !json_is(reading->value, JSON_FALSE),
                                  .becomes = DEF_NONE,
                                  .chance = 100,
                                  .text = (char *)""};
    struct reading becomes = *reading;
    becomes.to = &reaction->becomes;
    if (json_is(reading->value, JSON_STRING))
        field_becomes(&becomes);
    else if (reaction->exists)
        fields_read(reading->context, &reading->where, reading->value, reaction_fields,
                    UNKNOWN_FIELDS_WARN, reaction);
}

#define REACTION_FIELD(key, stimulus)                                                              \
    OTHER_FIELD(key, field_reaction, struct material_def, reactions[stimulus])
#define TRAIT_FIELD(key, member) BOOL_FIELD(key, struct material_def, member)

const struct file_field material_fields[] = {
    {.key = "id"},
    TEXT_FIELD("name", struct material_def, name, WORD_BYTES - 1),
    TEXT_FIELD("text", struct material_def, text, MESSAGE_BYTES_MAX),
    LOOK_FIELDS(struct material_def),
    OTHER_FIELD("background", field_colour, struct material_def, background),
    CHOICE_FIELD("motion", struct material_def, motion, motion_names, false),
    TRAIT_FIELD("landmark", landmark),
    CHOICE_FIELD("layer", struct material_def, layer, layer_names, false),
    OTHER_FIELD("effects", field_effects, struct material_def, effects),
    NAME_FIELD("verb", struct material_def, verb),
    TRAIT_FIELD("dangerous", dangerous),
    TRAIT_FIELD("subtle", subtle),
    TRAIT_FIELD("frightens", frightens),
    TRAIT_FIELD("lures", lures),
    TRAIT_FIELD("conceals", conceals),
    TRAIT_FIELD("slippery", slippery),
    TRAIT_FIELD("slowsSmall", slows_small),
    TRAIT_FIELD("swallows", swallows),
    CHOICE_FIELD("carries", struct material_def, carries, direction_names, false),
    CHOICE_FIELD("emits", struct material_def, emits, stimulus_names, false),
    TRAIT_FIELD("spreads", spreads),
    TRAIT_FIELD("burnsDoors", burns_doors),
    TRAIT_FIELD("conducts", conducts),
    OTHER_FIELD("charges", field_material, struct material_def, charges),
    CHOICE_FIELD("blows", struct material_def, blows, direction_names, false),
    TRAIT_FIELD("needsPower", needs_power),
    TRAIT_FIELD("blocksSight", blocks_sight),
    TRAIT_FIELD("glows", glows),
    TRAIT_FIELD("drifts", drifts),
    TRAIT_FIELD("rolls", rolls),
    INT_FIELD("lasts", struct material_def, lasts, 0, MATERIAL_ROUNDS_MAX * 3 / 4),
    REACTION_FIELD("burned", STIMULUS_BURNED),
    REACTION_FIELD("soaked", STIMULUS_SOAKED),
    REACTION_FIELD("shocked", STIMULUS_SHOCKED),
    REACTION_FIELD("trodden", STIMULUS_TRODDEN),
    REACTION_FIELD("struck", STIMULUS_STRUCK),
    REACTION_FIELD("leftAlone", STIMULUS_LEFT_ALONE),
    REACTION_FIELD("rewired", STIMULUS_REWIRED),
    REACTION_FIELD("mixed", STIMULUS_MIXED),
    {0},
};

void material_add(struct load_context *context, char *id)
{
    struct campaign *campaign = context->campaign;
    struct location where = {.report = context->report};
    for (int terrain = 0; terrain < TERRAIN_COUNT; terrain++)
        if (field_keys_match(id, terrain_defs[terrain].id))
            REPORT_ERROR(&where, "the terrain \"%s\" is built in; give yours another id", id);
    if (campaign->materials.count == MATERIALS_MAX)
        REPORT_ERROR(&where, "the limit is %d terrains; remove some", MATERIALS_MAX);
    *VEC_PUSH(&campaign->materials) = (struct material_def){.id = id,
                                                            .name = id,
                                                            .text = (char *)"",
                                                            .verb = (char *)"hurts",
                                                            .look = {"?", "?", "white"},
                                                            .layer = LAYER_SURFACE,
                                                            .charges = DEF_NONE};
}

void *material_at(struct campaign *campaign, int index)
{
    return &campaign->materials.at[index];
}

static bool does_harm(const struct material_def *def)
{
    VEC_EACH (const struct effect, effect, &def->effects)
        if (effect_is_harmful(effect->kind))
            return def->layer != LAYER_OBJECT;
    return def->swallows || def->frightens;
}

static bool is_worth_hitting(const struct material_def *def)
{
    return def->conducts || def->reactions[STIMULUS_BURNED].exists ||
           def->reactions[STIMULUS_SOAKED].exists || def->reactions[STIMULUS_SHOCKED].exists ||
           def->reactions[STIMULUS_STRUCK].exists;
}

static void fill_code(struct material_def *def)
{
    bool solid = def->layer == LAYER_OBJECT && !def->rolls;
    bool plain = def->layer != LAYER_OBJECT && !def->dangerous && !def->slippery && !def->carries &&
                 !def->reactions[STIMULUS_TRODDEN].exists;
    def->code = (struct code_def){.entry = {.look = def->look,
                                            .solid = solid,
                                            .plain = plain,
                                            .rolls = def->rolls,
                                            .reacts = is_worth_hitting(def),
                                            .landmark = def->landmark},
                                  .text = def->text,
                                  .dangerous = def->dangerous,
                                  .rolls = def->rolls};
    STR_COPY(def->code.entry.name, def->name);
    STR_COPY(def->code.entry.type, def->layer == LAYER_OBJECT ? "object"
                                   : def->dangerous           ? "hazard"
                                                              : "terrain");
    STR_COPY(def->code.entry.background, def->background);
    STR_COPY(def->code.entry.motion, def->motion ? motion_names[def->motion] : "");
}

/* The clock's promises hang on `dangerous`, so a mod cannot leave it off what does harm. */
void material_finish(const struct location *where, struct material_def *def)
{
    def->dangerous |= does_harm(def);
    fill_code(def);
    if (def->drifts && !def->lasts)
        REPORT_ERROR(where, "what \"drifts\" would fill the floor; say how long it \"lasts\"");
    if (def->spreads && !def->emits)
        REPORT_WARNING(where, "\"spreads\" does nothing without \"emits\"; add that");
    if (def->rolls && def->layer != LAYER_OBJECT)
        REPORT_ERROR(where, "only an object \"rolls\"; add \"layer\": \"object\"");
    if (def->carries && def->layer != LAYER_GROUND)
        REPORT_ERROR(where, "only ground \"carries\"; add \"layer\": \"ground\"");
    if (def->reactions[STIMULUS_LEFT_ALONE].exists && !def->lasts)
        REPORT_WARNING(where, "\"leftAlone\" never comes without \"lasts\"; add that");
}
