#include "server/league/runs/findings.h"

#include "common/proto/fields_json.h"
#include "common/text/json_field.h"
#include "common/text/json_writer.h"
#include "server/league/digits.h"

static const struct field field_rows[] = {
    FIELD(struct findings, campaign, "campaign"),    FIELD(struct findings, cuts, "cuts"),
    FIELD(struct findings, daily_day, "dailyDay"),   FIELD(struct findings, inputs, "inputs"),
    FIELD(struct findings, is_finished, "finished"),
};
static const struct field_table fields = FIELD_TABLE(struct findings, field_rows);

void findings_write(struct buf *out, const struct findings *findings)
{
    json_open_object(out, NULL);
    json_put_bool(out, "verified", true);
    fields_write(out, &fields, findings, fields_present(&fields, findings));
    digits_put(out, "seed", findings->seed);
    digits_put(out, "mark", findings->mark);
    FIELDS_WRITE_LIST(out, "scores", &score_fields, &findings->scores);
    json_close_object(out);
    buf_add_char(out, '\n');
}

void findings_write_refusal(struct buf *out, const struct failure *failure)
{
    json_open_object(out, NULL);
    json_put_bool(out, "verified", false);
    json_put_string(out, "reason", failure->text);
    json_close_object(out);
    buf_add_char(out, '\n');
}

enum findings_kind findings_read(const struct buf *line, struct findings *findings,
                                 struct failure *failure)
{
    struct json_node *root = json_parse(buf_text(line), line->size, JSON_WIRE_DEPTH_MAX, NULL);
    const char *reason = json_text(json_get(root, "reason"));
    enum findings_kind kind = FINDINGS_GARBLED;
    if (reason) {
        failure_set(failure, "%s", reason);
        kind = FINDINGS_REFUSAL;
    } else if (digits_get(root, "seed", &findings->seed) &&
               digits_get(root, "mark", &findings->mark)) {
        fields_read_from_reply(root, &fields, findings);
        JSON_EACH (row, json_get(root, "scores"))
            fields_read_from_reply(row, &score_fields, VEC_PUSH(&findings->scores));
        kind = FINDINGS_SOUND;
    }
    json_free(root);
    return kind;
}

void findings_free(struct findings *findings)
{
    VEC_FREE(&findings->scores);
}
