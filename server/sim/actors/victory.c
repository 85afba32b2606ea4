#include "server/sim/actors/victory.h"

#include "server/sim/actors/death.h"

void victory_for(struct world *world, struct character *who)
{
    character_note(who, "Won");
    news_to_party(
        world, (struct report){
                   .kind = "win", .tone = TONE_GOOD, .on = &who->actor, .text = "{On} {on:win}!"});
    death_end_character(world, who, LIFE_WON);
}

void victory_for_party(struct world *world, int floor, const char *foe)
{
    WORLD_EACH_CHARACTER (who, world) {
        if (!character_is_alive(who))
            continue;
        if (foe)
            character_note(who, "The %s fell", foe);
        if (who->highest_floor >= floor) {
            victory_for(world, who);
            continue;
        }
        character_note(who, "Survived, on floor %d", who->floor);
        news_say(world, who, "win", "Your friends have won without you. You survive.");
        death_end_character(world, who, LIFE_SURVIVED);
    }
}
