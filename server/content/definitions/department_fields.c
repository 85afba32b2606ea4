#include "server/content/definitions/department_fields.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/content/definitions/definition_fields.h"
#include "server/sim/map/legend.h"

enum {
    ENTRIES_MAX = 64,
    SQUAD_MAX = 12,
    PRIZE_MAX = 4,
    RISK_BYTES_MAX = 100,
    SPILLS_MAX = 40,
    SPILL_CELLS_MAX = 200
};

const char *const style_names[STYLE_COUNT] = {
    [STYLE_ANY] = "any",
#define STYLE(id, name) [STYLE_##id] = #name,
#include "server/sim/definitions/styles.def"
#undef STYLE
};

static void read_indexes(const struct reading *reading, const struct name_index *index,
                         const char *noun, size_t most)
{
    if (!field_count_fits(reading, 0, most))
        return;
    index_list *list = reading->to;
    CONTEXT_RESERVE(reading->context, list, field_count(reading->value));
    FIELD_EACH(element, reading->value)
    {
        int found = field_resolve(reading, element, index, noun);
        if (found != DEF_NONE)
            *VEC_PUSH(list) = found;
    }
}

void field_departments(const struct reading *reading)
{
    read_indexes(reading, &reading->context->departments, "department", ENTRIES_MAX);
}

static void field_prize(const struct reading *reading)
{
    read_indexes(reading, &reading->context->items, "item", PRIZE_MAX);
}

static void field_materials(const struct reading *reading)
{
    read_indexes(reading, &reading->context->materials, "terrain", ENTRIES_MAX);
}

static void field_furnishings(const struct reading *reading)
{
    read_indexes(reading, &reading->context->furnishings, "furnishing", ENTRIES_MAX);
}

static void field_squads(const struct reading *reading)
{
    if (!field_count_fits(reading, 0, ENTRIES_MAX))
        return;
    struct department_def *department = reading->to;
    CONTEXT_RESERVE(reading->context, &department->squads, field_count(reading->value));
    FIELD_EACH(element, reading->value)
    {
        struct reading squad = *reading;
        squad.value = element;
        squad.to = VEC_PUSH(&department->squads);
        read_indexes(&squad, &reading->context->monsters, "monster", SQUAD_MAX);
    }
}

static void field_notices(const struct reading *reading)
{
    if (!field_count_fits(reading, 0, ENTRIES_MAX))
        return;
    struct department_def *department = reading->to;
    CONTEXT_RESERVE(reading->context, &department->notices, field_count(reading->value));
    FIELD_EACH(element, reading->value)
    {
        text_id notice = context_add_text(reading->context, field_to_text(reading, element));
        if (notice != TEXT_NONE)
            *VEC_PUSH(&department->notices) = notice;
    }
}

static const struct file_field spill_fields[] = {
    FILE_FIELD("terrain", field_material, struct spill_def, material, .high = NAME_BYTES_MAX,
               .required = true),
    INT_FIELD("count", struct spill_def, count, 0, SPILLS_MAX),
    INT_FIELD("cells", struct spill_def, cells, 1, SPILL_CELLS_MAX),
    {0},
};

static void field_spills(const struct reading *reading)
{
    if (!field_count_fits(reading, 0, ENTRIES_MAX))
        return;
    struct department_def *department = reading->to;
    CONTEXT_RESERVE(reading->context, &department->spills, field_count(reading->value));
    FIELD_EACH(element, reading->value)
    {
        struct spill_def spill = {.material = DEF_NONE, .count = 4, .cells = 9};
        if (field_read_element(reading, element, spill_fields, &spill))
            *VEC_PUSH(&department->spills) = spill;
    }
}

struct written_decor {
    const char *name;
    const char *text;
    struct appearance look;
};

static const struct file_field decor_fields[] = {
    FILE_FIELD("name", field_name, struct written_decor, name, .high = WORD_BYTES - 1),
    TEXT_FIELD("text", struct written_decor, text, MESSAGE_BYTES_MAX),
    LOOK_FIELDS(struct written_decor),
    {0},
};

static void field_decor(const struct reading *reading)
{
    struct code_def *code = reading->to;
    struct written_decor decor = {.text = code->text, .look = code->entry.look};
    if (!field_read_element(reading, reading->value, decor_fields, &decor))
        return;
    field_finish_look(reading->value, &decor.look);
    code->entry.look = decor.look;
    code->text = decor.text;
    if (decor.name)
        STR_COPY(code->entry.name, decor.name);
}

#define DEPARTMENT_FIELD(key, read, member) OTHER_FIELD(key, read, struct department_def, member)

const struct file_field department_fields[] = {
    {.key = "name"},
    TEXT_FIELD("text", struct department_def, text, MESSAGE_BYTES_MAX),
    TEXT_FIELD("risk", struct department_def, risk, RISK_BYTES_MAX),
    DEPARTMENT_FIELD("prize", field_prize, prize),
    {.key = "notices", .read = field_notices, .high = MESSAGE_BYTES_MAX},
    CHOICE_FIELD("style", struct department_def, style, style_names, false),
    INT_FIELD("dark", struct department_def, dark_percent, 0, 100),
    DEPARTMENT_FIELD("wall", field_decor, decor[DECOR_WALL]),
    DEPARTMENT_FIELD("floor", field_decor, decor[DECOR_FLOOR]),
    DEPARTMENT_FIELD("hole", field_decor, decor[DECOR_HOLE]),
    DEPARTMENT_FIELD("machine", field_decor, decor[DECOR_MACHINE]),
    DEPARTMENT_FIELD("lane", field_material, lane),
    DEPARTMENT_FIELD("laneEnds", field_materials, lane_ends),
    DEPARTMENT_FIELD("furnishings", field_furnishings, furnishings),
    DEPARTMENT_FIELD("fixtures", field_materials, fixtures),
    DEPARTMENT_FIELD("controls", field_materials, controls),
    {.key = "spills", .read = field_spills},
    {.key = "squads", .read = field_squads, .high = NAME_BYTES_MAX},
    {0},
};

void department_add(struct load_context *context, char *name)
{
    *VEC_PUSH(&context->campaign->departments) =
        (struct department_def){.name = name,
                                .text = (char *)"",
                                .risk = (char *)"",
                                .dark_percent = 20,
                                .decor = {[DECOR_WALL] = code_defs[CODE_WALL],
                                          [DECOR_FLOOR] = code_defs[CODE_FLOOR],
                                          [DECOR_HOLE] = code_defs[CODE_HOLE],
                                          [DECOR_MACHINE] = code_defs[CODE_MACHINE]},
                                .lane = DEF_NONE};
}

void *department_at(struct campaign *campaign, int index)
{
    return &campaign->departments.at[index];
}

void department_finish(const struct definition_entry *entry, void *definition)
{
    const struct department_def *department = definition;
    if (department->lane_ends.count > 0 && department->lane == DEF_NONE)
        REPORT_WARNING(entry->where, "\"laneEnds\" have no \"lane\" to end; add one");
}

/* The reward is worded from the prize itself, so that a sign cannot promise what is not there. */
void departments_write_signs(struct load_context *context)
{
    VEC_EACH (struct department_def, department, &context->campaign->departments) {
        struct buf sign = {0};
        buf_format(&sign, "%s.", department->name);
        if (*department->risk)
            buf_format(&sign, " Risk: %s.", department->risk);
        for (size_t i = 0; i < department->prize.count; i++)
            buf_format(&sign, "%s%s%s", i ? "" : " Reward: ",
                       context->campaign->items.at[department->prize.at[i]].name,
                       i + 1 < department->prize.count ? ", " : ".");
        department->sign = context_add_text(context, context_keep(context, buf_text(&sign)));
        buf_free(&sign);
    }
}

static int read_cell(const struct reading *reading, const char *word)
{
    static const struct {
        const char *word;
        int need;
    } needs[] = {{"?", NEEDS_NOTHING}, {".", NEEDS_FLOOR}, {"#", NEEDS_WALL}, {"+", NEEDS_DOORWAY}};
    for (size_t i = 0; i < COUNT_OF(needs); i++)
        if (str_equal(word, needs[i].word))
            return needs[i].need;
    int material = context_resolve(reading->context, &reading->where, &reading->context->materials,
                                   "terrain", word);
    return material == DEF_NONE ? NEEDS_NOTHING : material;
}

static void set_bed(const struct reading *reading, int cell)
{
    struct furnishing_def *furnishing = reading->to;
    if (furnishing->bed != DEF_NONE)
        REPORT_ERROR(&reading->where, "two words begin with \"*\"; a furnishing has one bed");
    furnishing->bed = cell;
}

/* Returns how many words the row has. It reads up to FURNISHING_SIDE_MAX, from cell `first` on. */
static int read_row(const struct reading *reading, const char *row, int *cells, int first)
{
    int count = 0;
    for (; *row; row += strspn(row, " "), count++) {
        if (*row == '*') {
            set_bed(reading, first + count);
            row++;
        }
        char word[NAME_BYTES_MAX];
        STR_FORMAT(word, "%.*s", (int)strcspn(row, " "), row);
        row += strcspn(row, " ");
        if (count < FURNISHING_SIDE_MAX)
            cells[first + count] = read_cell(reading, word);
    }
    return count;
}

static void field_rows(const struct reading *reading)
{
    if (!field_count_fits(reading, 1, FURNISHING_SIDE_MAX))
        return;
    struct furnishing_def *furnishing = reading->to;
    int cells[FURNISHING_SIDE_MAX * FURNISHING_SIDE_MAX];
    struct size size = {0};
    furnishing->bed = DEF_NONE; /* The rows that these replace may have had one. */
    FIELD_EACH(element, reading->value)
    {
        const char *row = field_to_text(reading, element);
        if (!row)
            return;
        int width = read_row(reading, row, cells, (int)size_area(size));
        if (width == 0 || width > FURNISHING_SIDE_MAX || (size.height && width != size.width)) {
            REPORT_ERROR(&reading->where,
                         "row %d has %d words; give every row the same number, from 1 to %d",
                         size.height + 1, width, FURNISHING_SIDE_MAX);
            return;
        }
        size = (struct size){width, size.height + 1};
    }
    furnishing->size = size;
    furnishing->cells = context_alloc(reading->context, size_area(size), sizeof *cells);
    memcpy(furnishing->cells, cells, size_area(size) * sizeof *cells);
}

const struct file_field furnishing_fields[] = {
    {.key = "id"},
    {.key = "rows", .read = field_rows, .high = MESSAGE_BYTES_MAX, .required = true},
    {0},
};

void furnishing_add(struct load_context *context, char *id)
{
    *VEC_PUSH(&context->campaign->furnishings) = (struct furnishing_def){.id = id, .bed = DEF_NONE};
}

void *furnishing_at(struct campaign *campaign, int index)
{
    return &campaign->furnishings.at[index];
}

void furnishing_finish(const struct definition_entry *entry, void *definition)
{
    const struct furnishing_def *furnishing = definition;
    bool lays_something = !furnishing->cells;
    for (size_t i = 0; !lays_something && i < size_area(furnishing->size); i++)
        lays_something = furnishing->cells[i] >= 0;
    if (!lays_something)
        REPORT_WARNING(entry->where, "these \"rows\" lay nothing; name a terrain in them");
}
