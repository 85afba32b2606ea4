#include "server/sim/party/party.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/model/score.h"
#include "server/sim/actors/death.h"
#include "server/sim/items/pack.h"
#include "server/sim/map/free_cell.h"
#include "server/sim/map/sight.h"
#include "server/sim/party/absence.h"
#include "server/sim/party/arrival.h"
#include "server/sim/world/cuts.h"
#include "server/sim/world/spawn.h"

enum { LAST_FLOOR_FOR_FOUNDERS = 1, RECRUIT_FLOORS_PER_PLUS = 3 };

static void announce(struct world *world, const struct character *who, const char *text)
{
    if (world->characters.count > 1)
        news_to_party(world, (struct report){.kind = "party", .by = &who->actor, .text = text});
}

bool party_takes_back(const struct world *world, const struct character *who)
{
    return !character_is_alive(who) && !who->expelled && !sim_is_over(world) &&
           world->highest_floor > who->party_floor_at_end;
}

/* Without a name, the first of those that the party has fewest of. */
static const struct kit_def *find_kit(const struct world *world, const char *id)
{
    const struct kit_def *rarest = NULL;
    int fewest = 0;
    VEC_EACH (const struct kit_def, kit, &world->campaign->kits) {
        if (str_equal_nocase(kit->id, id))
            return kit;
        int users = 0;
        WORLD_EACH_CHARACTER (who, world)
            users += who->kit == kit && character_is_alive(who);
        if (!rarest || users < fewest) {
            rarest = kit;
            fewest = users;
        }
    }
    return *id ? NULL : rarest;
}

/* Whose cell the player comes in at: their own, a friend's, or nobody's in a new run. */
static const struct character *find_anchor(const struct world *world, const struct input *input)
{
    const struct character *own = world_account(world, input->account);
    const struct character *anchor = world_account(world, input->beside);
    if (own && character_is_alive(own))
        return own;
    if (anchor && character_is_alive(anchor))
        return anchor;
    anchor = NULL;
    WORLD_EACH_CHARACTER (who, world)
        if (character_is_alive(who) && (!anchor || who->present > anchor->present))
            anchor = who;
    return anchor;
}

/* Whose place in a full roster a newcomer takes: one who has ended and gone. Forgetting one who was
 * expelled would let them back in, so those go last. */
static struct character *find_forgettable(const struct world *world)
{
    struct character *best = NULL;
    WORLD_EACH_CHARACTER (who, world)
        if (!who->present && !character_is_alive(who) &&
            (!best || who->expelled < best->expelled ||
             (who->expelled == best->expelled && who->ended_tick < best->ended_tick)))
            best = who;
    return best;
}

static struct outcome refusal(const char *code, const char *text)
{
    return (struct outcome){.refused = code, .refusal_text = text};
}

struct outcome party_check_join(const struct world *world, const struct input *input)
{
    const struct character *own = world_account(world, input->account);
    const struct character *anchor = find_anchor(world, input);
    int others = 0;
    WORLD_EACH_CHARACTER (who, world)
        others += who != own && who->present;
    struct pos spot;
    if (own && own->present && character_is_alive(own))
        return (struct outcome){0};
    if (own && own->expelled)
        return refusal("expelled", "You were removed from this run. Start or join another.");
    if (sim_is_over(world))
        return refusal("run_over", "That run is over. Start a new one.");
    if (own && !character_is_alive(own) && !party_takes_back(world, own))
        return refusal("too_soon",
                       "You can rejoin as a recruit once the party reaches a new floor.");
    if (others >= PARTY_MAX)
        return refusal("party_full",
                       "That party is full: 8 can play at once. Start or join another.");
    if (!own && world->characters.count == ROSTER_MAX && !find_forgettable(world))
        return refusal("party_full", "That run keeps the characters of 64 players, which is the "
                                     "most. Its founder can remove one to make room.");
    if (anchor && !free_cell_near(world_floor_of(world, anchor), anchor->actor.pos,
                                  FREE_CELL_ANYWHERE, &spot))
        return refusal("party_full", "There is no free cell on that floor. Try again later.");
    if (!(own && character_is_alive(own)) && !find_kit(world, input->kit))
        return refusal("unknown_kit", "There is no such kit. The lobby lists them.");
    return (struct outcome){0};
}

static int free_colour(const struct world *world, const struct character *newcomer)
{
    unsigned taken = 0;
    WORLD_EACH_CHARACTER (who, world)
        if (who != newcomer && who->present)
            taken |= 1U << who->colour;
    int colour = newcomer->colour;
    while (taken >> colour & 1)
        colour = (colour + 1) % PARTY_MAX;
    return colour;
}

static void issue_kit(struct world *world, struct character *who)
{
    VEC_EACH (const int, index, &who->kit->items) {
        const struct item_def *def = &world->campaign->items.at[*index];
        struct item item = item_create(world, def, item_bundle(def));
        item.bound = who->recruit;
        item.equipped = item_is_gear(def) && !pack_equipped(who, def->type);
        if (who->recruit && (def->type == ITEM_WEAPON || def->type == ITEM_ARMOUR))
            item.plus = world->highest_floor / RECRUIT_FLOORS_PER_PLUS;
        world->knowledge[*index].known = true;
        pack_stow(who, item);
    }
}

static struct character *create_character(struct world *world, const struct input *input,
                                          bool returning)
{
    const struct campaign *campaign = world->campaign;
    struct character *who = mem_alloc(1, sizeof *who);
    who->actor.id = world_new_id(world);
    who->pointer_id = world_new_id(world);
    who->campaign = campaign;
    who->pack_room = cuts_pack_room(world);
    who->account = input->account;
    who->level = 1;
    who->heading = DIR_NONE;
    who->recruit = returning || world->highest_floor > LAST_FLOOR_FOR_FOUNDERS;
    who->kit = campaign->has_player_stats ? NULL : find_kit(world, input->kit);
    who->base = who->kit ? who->kit->stats : campaign->player_stats;
    if (who->kit)
        issue_kit(world, who);
    character_refresh(who);
    who->actor.hp = who->actor.max_hp;
    return who;
}

/* A newcomer starts level with whoever has had least loot, and a recruit just below the weakest. */
static void catch_up_with_party(struct world *world, struct character *newcomer)
{
    int weakest = LEVEL_MAX + 1;
    int least_loot = HP_MAX;
    WORLD_EACH_CHARACTER (who, world) {
        if (who != newcomer && character_is_alive(who)) {
            weakest = int_min(weakest, who->level);
            least_loot = int_min(least_loot, who->loot_received);
        }
    }
    if (weakest > LEVEL_MAX)
        return;
    newcomer->loot_received = least_loot;
    if (newcomer->recruit)
        character_gain_xp(world, newcomer, 0,
                          character_level_xp(world->campaign, int_max(weakest - 1, 1)));
}

static void count_party(const struct world *world)
{
    int playing = 0;
    WORLD_EACH_CHARACTER (member, world)
        playing += character_is_alive(member) && member->took_part;
    WORLD_EACH_CHARACTER (member, world)
        if (character_is_alive(member))
            member->party_size = int_max(member->party_size, playing + !member->took_part);
}

void party_note_part(const struct world *world, struct character *who)
{
    if (who->took_part)
        return;
    who->took_part = true;
    count_party(world);
}

static struct character *enrol(struct world *world, const struct input *input)
{
    struct character *old = world_account(world, input->account);
    struct character *who = create_character(world, input, old != NULL);
    STR_COPY(who->name, input->name);
    if (!old && world->characters.count == ROSTER_MAX)
        old = find_forgettable(world);
    if (!old)
        *VEC_PUSH(&world->characters) = who;
    WORLD_EACH_CHARACTER (member, world)
        if (member == old)
            world->characters.at[member_index] = who;
    if (old) {
        struct floor *floor = world_floor_of(world, old);
        character_free(old);
        sight_update(world, floor);
    }
    count_party(world);
    return who;
}

/* Keeps a place in the roster for the next newcomer. The visitor's character ends now, and so gets
 * its score, while the host can still see it. */
static void retire_a_visitor(struct world *world)
{
    if (world->characters.count < ROSTER_MAX || world_rules_before(world, 2) ||
        find_forgettable(world))
        return;
    struct character *visitor = NULL;
    WORLD_EACH_CHARACTER (who, world)
        if (!who->present && !who->took_part && character_is_alive(who) &&
            (!visitor || who->left_tick < visitor->left_tick))
            visitor = who;
    if (visitor)
        death_kill(world, visitor, SCORE_EXPELLED);
}

static struct pos find_entrance(struct world *world, const struct character *anchor, bool is_new,
                                struct floor *floor)
{
    struct pos spot = anchor ? anchor->actor.pos : floor->start;
    if (!is_new && !world_rules_before(world, 2))
        absence_make_room(floor, anchor, &spot);
    else if ((is_new && anchor) || !floor_is_free(floor, spot))
        free_cell_near(floor, spot, FREE_CELL_ANYWHERE, &spot);
    return spot;
}

void party_join(struct world *world, const struct input *input)
{
    struct character *who = world_account(world, input->account);
    if (who && who->present && character_is_alive(who)) {
        party_connect(world, who, input->name);
        return;
    }
    const struct character *anchor = find_anchor(world, input);
    struct floor *floor = arrival_prepare_floor(world, anchor ? anchor->floor : 0);
    bool is_new = !who || !character_is_alive(who);
    struct pos spot = find_entrance(world, anchor, is_new, floor);
    if (is_new)
        who = enrol(world, input);
    if (*input->name)
        STR_COPY(who->name, input->name);
    who->connected = true;
    who->colour = free_colour(world, who);
    arrival_put(world, who, floor, spot);
    absence_end(world, who);
    spawn_grow_bosses(world);
    announce(world, who,
             !is_new        ? "{By} {by:are} back."
             : who->recruit ? "{By} {by:join} as a recruit."
                            : "{By} {by:join} the party.");
    if (is_new) {
        who->highest_floor = who->floor;
        catch_up_with_party(world, who);
        character_note(who, "%s on floor %d", who->recruit ? "Recruited" : "Clocked in",
                       who->floor);
        cuts_brief(world, who);
        arrival_greet(world, who);
        retire_a_visitor(world);
    }
    sight_remember(world, world_floor_of(world, who));
}

void party_leave(struct world *world, struct character *who)
{
    struct floor *floor = world_floor_of(world, who);
    if (!who->present)
        return;
    if (who->life == LIFE_UP && !world_rules_before(world, 2))
        absence_begin(world, who);
    if (character_is_alive(who))
        floor_vacate(floor, who->actor.pos);
    who->present = who->connected = false;
    who->following = who->pointer_turns = 0;
    who->left_tick = world->tick;
    announce(world, who, "{By} {by:leave} the run.");
    sight_update(world, floor);
}

void party_drop(struct world *world, struct character *who)
{
    if (who->connected)
        announce(world, who, "{By} {by:are} away.");
    who->connected = false;
    who->following = 0;
}

void party_connect(struct world *world, struct character *who, const char *name)
{
    if (*name)
        STR_COPY(who->name, name);
    if (!who->connected && who->present)
        announce(world, who, "{By} {by:are} back.");
    who->connected = who->present;
}

void party_abandon(struct world *world, struct character *who)
{
    if (character_is_alive(who))
        death_give_up(world, who);
    party_leave(world, who);
}

void party_expel(struct world *world, struct character *who)
{
    if (character_is_alive(who))
        death_kill(world, who, SCORE_EXPELLED);
    party_leave(world, who);
    who->expelled = true;
}
