#include "common/model/recap.h"

static const struct field recap_field_rows[] = {
    FIELD(struct recap, run, "run"),
    FIELD_OPTIONAL(struct recap, messages, "messages"),
    FIELD_OPTIONAL(struct recap, opened, "opened"),
    FIELD_OPTIONAL(struct recap, tutorial, "tutorial"),
};

static const struct field member_field_rows[] = {
    FIELD(struct recap_member, name, "name"),
    FIELD(struct recap_member, level, "level"),
    FIELD(struct recap_member, kills, "kills"),
    FIELD_OPTIONAL(struct recap_member, set_ups, "setUps"),
    FIELD(struct recap_member, moment, "moment"),
};

const struct field_table recap_fields = FIELD_TABLE(struct recap, recap_field_rows);
const struct field_table recap_member_fields = FIELD_TABLE(struct recap_member, member_field_rows);

void recap_copy(struct recap *to, const struct recap *from)
{
    recap_free(to);
    fields_copy(&recap_fields, fields_present(&recap_fields, from), to, from);
    VEC_ASSIGN(&to->party, &from->party);
    VEC_ASSIGN(&to->cuts, &from->cuts);
}

void recap_free(struct recap *recap)
{
    VEC_FREE(&recap->party);
    VEC_FREE(&recap->cuts);
    *recap = (struct recap){0};
}
