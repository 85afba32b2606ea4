/* A rig whose map can have the building's terrain laid on it. */
#pragma once

#include "tests/ui/rig.h"

enum { FIRE = 64, WATER, CANISTER, PAPER, ASH, OPEN_DOOR, LOCK, CHEST, CABINET };

static const struct pos start = {5, 5};

static inline struct rig *rig_in_building(void)
{
    static const struct legend_entry entries[] = {
        {FIRE, "fire", {"▲", "^", "orange"}, "hazard", .background = "red", .motion = "flicker"},
        {WATER,
         "water",
         {"≈", "~", "blue"},
         "terrain",
         .reacts = true,
         .background = "blue",
         .motion = "ripple"},
        {CANISTER, "canister", {"δ", "6", "red"}, "object", .rolls = true, .reacts = true},
        {PAPER, "paper", {"≡", "\"", "white"}, "terrain", .reacts = true},
        {ASH, "ash", {"·", ".", "dark"}, "terrain", .plain = true},
        {OPEN_DOOR, "open door", {"'", "'", "brown"}, "floor", .closes = true},
        {LOCK, "locked door", {"X", "X", "yellow"}, "lockedDoor", .solid = true},
        {CHEST, "chest", {"&", "&", "yellow"}, "chest", .solid = true},
        {CABINET, "filing cabinet", {"]", "]", "pink"}, "object", .landmark = true},
    };
    struct rig *rig = rig_playing();
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        *VEC_PUSH(&rig->world.legend) = entries[i];
    return rig;
}

static inline void lay(struct rig *rig, int code, struct rect area)
{
    for (size_t i = 0; i < size_area(rig->world.size); i++)
        if (rect_holds(area, size_pos(rig->world.size, i)))
            rig->world.cells[i] = (uint8_t)(code | CELL_IN_SIGHT);
}

static inline void lay_one(struct rig *rig, int code, int x, int y)
{
    lay(rig, code, (struct rect){x, y, 1, 1});
}

static inline struct pos on_screen(struct rig *rig, int x, int y)
{
    struct pos you = rig_find(rig, "@");
    return (struct pos){you.x + x - start.x, you.y + y - start.y};
}

static inline unsigned style_at(struct rig *rig, int x, int y)
{
    return rig_style_at(rig, on_screen(rig, x, y));
}

static inline unsigned wash_at(struct rig *rig, int x, int y)
{
    return style_at(rig, x, y) & STYLE_WASH;
}

/* `marks` run east from the cell that was asked about. */
static inline void answer_look(struct rig *rig, const char *marks, const char *forecast,
                               bool hurts_you)
{
    struct look look = {.name = "It", .hurts_you = hurts_you};
    memset(look.marks, LOOK_MARK_NONE, sizeof look.marks - 1);
    memcpy(&look.marks[(sizeof look.marks - 1) / 2], marks, strlen(marks));
    STR_COPY(look.forecast, forecast);
    RIG_SEND(rig, REPLY_LOOK, .look = look);
    rig_update(rig);
}
