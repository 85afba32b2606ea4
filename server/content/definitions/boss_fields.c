#include "server/content/definitions/boss_fields.h"

#include "server/content/definitions/definition_fields.h"
#include "server/sim/actors/ward.h"

static const struct file_field ward_fields[] = {
    OTHER_FIELD("terrain", field_material, struct ward, material),
    OTHER_FIELD("monster", field_monster, struct ward, monster),
    FILE_FIELD("percent", field_int, struct ward, percent, .high = WARD_PERCENT_MAX,
               .required = true),
    INT_FIELD("radius", struct ward, radius, 1, RANGE_MAX),
    {0},
};

void field_ward(const struct reading *reading)
{
    struct ward ward = {.material = DEF_NONE, .monster = DEF_NONE, .radius = RANGE_MAX};
    if (!field_read_element(reading, reading->value, ward_fields, &ward))
        return;
    if (ward.percent > 0 && (ward.material == DEF_NONE) == (ward.monster == DEF_NONE))
        REPORT_ERROR(&reading->where,
                     "a \"ward\" has either a \"terrain\" or a \"monster\"; name one of them");
    else
        *(struct ward *)reading->to = ward;
}

static const struct file_field phase_fields[] = {
    FILE_FIELD("below", field_int, struct phase, below, .low = 1, .high = 100, .required = true),
    TEXT_FIELD("text", struct phase, text, MESSAGE_BYTES_MAX),
    OTHER_FIELD("effects", field_effects, struct phase, effects),
    {0},
};

void field_phases(const struct reading *reading)
{
    if (!field_count_fits(reading, 0, PHASES_MAX))
        return;
    phase_list *phases = reading->to;
    CONTEXT_RESERVE(reading->context, phases, field_count(reading->value));
    FIELD_EACH(element, reading->value)
    {
        struct phase *phase = VEC_PUSH(phases);
        *phase = (struct phase){.below = 100, .text = (char *)""};
        if (field_read_element(reading, element, phase_fields, phase) && phase > phases->at &&
            phase->below > phase[-1].below)
            REPORT_ERROR(&reading->where,
                         "\"phases\" begin as health falls, but %d comes after %d; put the highest "
                         "\"below\" first",
                         phase->below, phase[-1].below);
    }
}
