/* What `look` says of the things that bosses have: shaped blows, wards, phases and regrouping. */
#include "server/sim/actors/ward.h"
#include "server/sim/view/describe.h"

void describe_blow(const struct campaign *campaign, const struct behaviour *behaviour, int most,
                   struct buf *text)
{
    if (behaviour->shape == SHAPE_DIAMOND)
        buf_format(text, "\nIts heavy blow does up to %d, if you stay on a marked cell.", most);
    else if (behaviour->shape == SHAPE_TERRAIN)
        buf_format(text, "\nIt marks the %s, and then does up to %d to whoever is still on it.",
                   campaign->materials.at[behaviour->material].name, most);
    else
        buf_format(text, "\nIt marks a line, and then %s it for up to %d.",
                   behaviour->shape == SHAPE_CHARGE ? "charges down" : "strikes along", most);
    if (behaviour->leaves != DEF_NONE)
        buf_format(text, " That leaves %s.", campaign->materials.at[behaviour->leaves].name);
}

static void add_ward(const struct floor *floor, const struct monster *monster, struct buf *text)
{
    const struct ward *ward = &monster->def->ward;
    if (ward->percent == 0)
        return;
    buf_format(text,
               "\nEach %s within %d cells takes %d%% off blows and missiles: %d%% now. The "
               "building gets through.",
               ward->monster == DEF_NONE ? floor->campaign->materials.at[ward->material].name
                                         : floor->campaign->monsters.at[ward->monster].name,
               ward->radius, ward->percent, ward_percent(floor, monster));
}

void describe_boss(const struct floor *floor, const struct monster *monster, struct buf *text)
{
    const struct monster_def *def = monster->def;
    add_ward(floor, monster, text);
    if (monster->phases_begun < (int)def->phases.count &&
        def->phases.at[monster->phases_begun].below < 100)
        buf_format(text, "\nIts mood changes at %d%% health.",
                   def->phases.at[monster->phases_begun].below);
    if (def->holds_floor)
        buf_add_text(text, "\nIt holds the stairs onward.");
    if (def->regroups)
        buf_format(text, "%sLeft in peace, it regains %d%% a turn%s.",
                   def->holds_floor ? " " : "\n", def->regroups,
                   def->on_regroup.count ? ", and makes arrangements" : "");
}
