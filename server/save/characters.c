/* Characters in a snapshot. */
#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/save/parts.h"
#include "server/sim/world/cuts.h"

static void code_count(struct codec *codec, int *count)
{
    codec_int(codec, count, 0, HP_MAX);
}

static void code_tick(struct codec *codec, int64_t *tick)
{
    codec_i64(codec, tick, 0, TICK_MAX);
}

static void code_identity(struct codec *codec, const struct campaign *campaign,
                          struct character *who)
{
    int kit = who->kit ? (int)(who->kit - campaign->kits.at) : DEF_NONE;
    codec_int(codec, &kit, DEF_NONE, (int)campaign->kits.count - 1);
    who->kit = kit == DEF_NONE ? NULL : &campaign->kits.at[kit];
    codec_i64(codec, &who->account, 1, INT64_MAX);
    codec_text(codec, who->name, sizeof who->name);
    codec_int(codec, &who->colour, 0, PARTY_MAX - 1);
    code_tick(codec, &who->seq);
    who->life = (enum life)codec_value(codec, (int)who->life, 0, LIFE_COUNT - 1);
    codec_bool(codec, &who->present);
    codec_bool(codec, &who->connected);
    codec_bool(codec, &who->recruit);
    codec_bool(codec, &who->expelled);
}

static void code_body(struct codec *codec, const struct campaign *campaign, struct character *who)
{
    codec_int(codec, &who->base.hp, -HP_MAX, HP_MAX);
    codec_int(codec, &who->base.min_attack, -HP_MAX, HP_MAX);
    codec_int(codec, &who->base.max_attack, -HP_MAX, HP_MAX);
    codec_int(codec, &who->base.defence, -HP_MAX, HP_MAX);
    codec_int(codec, &who->base.agility, -HP_MAX, HP_MAX);
    codec_int(codec, &who->level, 1, LEVEL_MAX);
    code_count(codec, &who->xp);
    code_count(codec, &who->granted_xp);
    code_count(codec, &who->kills);
    code_count(codec, &who->gold);
    code_items(codec, campaign, &who->pack);
    code_count(codec, &who->cooldown);
    code_count(codec, &who->regeneration);
    code_tick(codec, &who->regained);
    code_count(codec, &who->loot_received);
    code_count(codec, &who->supplies_found);
    codec_bool(codec, &who->stun_spent);
    codec_text(codec, who->poisoner, sizeof who->poisoner);
    codec_text(codec, who->killed_by, sizeof who->killed_by);
}

static void code_course(struct codec *codec, const struct campaign *campaign,
                        const struct course_def **course)
{
    codec_require(codec, campaign->courses.count > 0);
    if (!codec->failed)
        *course = &campaign->courses
                       .at[codec_value(codec, *course ? (int)(*course - campaign->courses.at) : 0,
                                       0, (int)campaign->courses.count - 1)];
}

static void code_training(struct codec *codec, const struct campaign *campaign,
                          struct character *who)
{
    codec_int(codec, &who->course_count, 0, COURSES_TAKEN_MAX);
    for (int i = 0; i < who->course_count; i++)
        code_course(codec, campaign, &who->courses[i]);
    codec_int(codec, &who->offer_count, 0,
              who->course_count < COURSES_TAKEN_MAX ? COURSES_OFFERED : 0);
    for (int i = 0; i < who->offer_count; i++) {
        codec_int(codec, &who->offers[i].id, 1, ID_MAX);
        code_course(codec, campaign, &who->offers[i].course);
    }
    for (size_t i = 0; i < HOOK_COOLDOWNS_MAX; i++) {
        code_count(codec, &who->hook_cooldowns[i].hook);
        code_count(codec, &who->hook_cooldowns[i].until_turn);
    }
}

static void code_history(struct codec *codec, struct character *who)
{
    code_count(codec, &who->turn);
    code_tick(codec, &who->acted_tick);
    code_tick(codec, &who->arrived_tick);
    code_tick(codec, &who->left_tick);
    code_tick(codec, &who->fell_tick);
    code_tick(codec, &who->ended_tick);
    CODE_EACH (codec, i, &who->rescuers, ROSTER_MAX) {
        codec_int(codec, &who->rescuers.at[i].id, 1, ID_MAX);
        code_count(codec, &who->rescuers.at[i].turn);
    }
    code_count(codec, &who->highest_floor);
    code_count(codec, &who->party_floor_at_end);
    code_count(codec, &who->party_size);
    if (codec->version >= 2) {
        codec_bool(codec, &who->took_part);
        code_count(codec, &who->floors_fought);
        code_count(codec, &who->building_kills);
    } else {
        who->took_part = who->turn > 0;
        who->floors_fought = who->kills > 0 ? who->highest_floor : 0;
    }
    CODE_EACH (codec, i, &who->milestones, MILESTONES_MAX) {
        struct milestone *milestone = &who->milestones.at[i];
        char text[LINE_BYTES];
        STR_COPY(text, milestone->text ? milestone->text : "");
        code_count(codec, &milestone->turn);
        codec_text(codec, text, sizeof text);
        if (!milestone->text)
            milestone->text = str_clone(text);
    }
}

static void code_moments(struct codec *codec, struct moments *moments)
{
    codec_text(codec, moments->best, sizeof moments->best);
    code_count(codec, &moments->worth);
    code_count(codec, &moments->streak);
    code_count(codec, &moments->streak_by_building);
    code_count(codec, &moments->streak_turn);
}

static void code_intent(struct codec *codec, struct character *who)
{
    codec_int(codec, &who->following, 0, ID_MAX);
    who->heading = (enum dir)codec_value(codec, (int)who->heading, 0, DIR_NONE);
    codec_int(codec, &who->offered, 0, ID_MAX);
    code_count(codec, &who->idle);
    codec_bool(codec, &who->fighting);
    codec_bool(codec, &who->alerted);
    codec_bool(codec, &who->displaced);
    codec_int(codec, &who->pointer_id, 1, ID_MAX);
    codec_pos(codec, &who->pointer, (struct size){MAP_SIDE_MAX, MAP_SIDE_MAX});
    code_count(codec, &who->pointer_turns);
    if (codec->version >= 2) {
        codec_pos(codec, &who->pursued, (struct size){MAP_SIDE_MAX, MAP_SIDE_MAX});
        code_count(codec, &who->pursuit_turn);
    }
}

static void code_teamwork(struct codec *codec, struct character *who)
{
    struct cover *cover = &who->cover;
    codec_int(codec, &cover->friend, 0, ID_MAX);
    cover->kind =
        (enum command_kind)codec_value(codec, (int)cover->kind, 0, COMMAND_KIND_COUNT - 1);
    codec_int(codec, &cover->item, 0, ID_MAX);
    codec_int(codec, &cover->foe, 0, ID_MAX);
    codec_pos(codec, &cover->target, (struct size){MAP_SIDE_MAX, MAP_SIDE_MAX});
    who->follow_state =
        (enum follow_state)codec_value(codec, (int)who->follow_state, 0, FOLLOW_STATE_COUNT - 1);
    code_tick(codec, &who->stirred_tick);
    code_count(codec, &who->teamwork.set_ups);
    code_count(codec, &who->teamwork.pay_offs);
    code_count(codec, &who->teamwork.best_pay_off);
    code_count(codec, &who->teamwork.covering_shots);
    code_count(codec, &who->teamwork.jabs);
    code_count(codec, &who->teamwork.revivals);
}

/* Checks what was read, and puts the character on the map. */
static void restore(struct codec *codec, struct floor *floor, const struct character *who)
{
    bool slot_taken[ITEM_TYPE_COUNT] = {false};
    VEC_EACH (const struct item, item, &who->pack) {
        codec_require(codec, item->def && !(item->equipped && (slot_taken[item->def->type] ||
                                                               !item_is_gear(item->def))));
        if (item->def)
            slot_taken[item->def->type] |= item->equipped;
    }
    codec_require(codec, who->life != LIFE_UP || who->actor.hp > 0);
    codec_require(codec, !who->following || character_stands_on(who, who->floor));
    if (character_is_on(who, who->floor)) {
        codec_require(codec, !floor_marked(floor, who->actor.pos, MARK_ACTOR));
        floor_occupy(floor, who->actor.pos);
    }
}

struct character *code_character(struct codec *codec, const struct world *world,
                                 struct character *who)
{
    const struct campaign *campaign = world->campaign;
    if (!who) {
        who = mem_alloc(1, sizeof *who);
        who->campaign = campaign;
        who->pack_room = cuts_pack_room(world);
    }
    codec_int(codec, &who->floor, 0, (int)campaign->levels.count - 1);
    struct floor *floor = world->floors[who->floor];
    codec_require(codec, floor != NULL);
    if (!floor)
        return who;
    code_actor(codec, &who->actor, floor->size);
    code_identity(codec, campaign, who);
    code_body(codec, campaign, who);
    code_history(codec, who);
    if (codec->version >= 2)
        code_moments(codec, &who->moments);
    code_intent(codec, who);
    if (codec->version >= 2)
        code_teamwork(codec, who);
    if (codec->version >= 2)
        code_training(codec, campaign, who);
    if (codec_reads(codec) && !codec->failed)
        restore(codec, floor, who);
    return who;
}
