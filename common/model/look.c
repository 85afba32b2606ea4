#include "common/model/look.h"

static const struct field look_field_rows[] = {
    FIELD_OPTIONAL(struct look, item, "item"),
    FIELD(struct look, x, "x"),
    FIELD(struct look, y, "y"),
    FIELD(struct look, name, "name"),
    FIELD(struct look, text, "text"),
    FIELD_OPTIONAL(struct look, your_chance, "yourChance"),
    FIELD_OPTIONAL(struct look, its_chance, "itsChance"),
    FIELD_OPTIONAL(struct look, your_blows, "yourBlows"),
    FIELD_OPTIONAL(struct look, its_blows, "itsBlows"),
    FIELD_OPTIONAL(struct look, marks, "marks"),
    FIELD_OPTIONAL(struct look, forecast, "forecast"),
    FIELD_OPTIONAL(struct look, victims, "victims"),
    FIELD_OPTIONAL(struct look, hurts_you, "hurtsYou"),
    FIELD_OPTIONAL(struct look, flight, "flight"),
    FIELD_OPTIONAL(struct look, wares, "wares"),
    FIELD_OPTIONAL(struct look, effect, "effect"),
    FIELD_OPTIONAL(struct look, tier, "tier"),
    FIELD_OPTIONAL(struct look, keys, "keys"),
};

const struct field_table look_fields = FIELD_TABLE(struct look, look_field_rows);
