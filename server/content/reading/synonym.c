#include "server/content/reading/synonym.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/content/reading/field.h"

enum { SYNONYMS_MAX = 8 };

/* A word may stand in several rows, since only those of one table or list are ever offered. */
static const struct {
    const char *word;
    const char *others[SYNONYMS_MAX];
} synonyms[] = {
    /* Fields. */
    {"hp", {"health", "hitPoints", "life", "maxHp", "maxHealth", "healthPoints"}},
    {"minAttack", {"minDamage", "attackMin", "damageMin"}},
    {"maxAttack", {"attack", "damage", "atk", "dmg", "strength", "maxDamage", "attackMax"}},
    {"defence", {"armour", "armor", "def", "protection"}},
    {"agility", {"dexterity", "dex", "evasion", "dodge"}},
    {"xp", {"experience", "exp"}},
    {"text", {"description", "desc", "message", "summary"}},
    {"message", {"text", "say", "says", "msg", "dialogue", "print"}},
    {"say", {"message", "text"}},
    {"name", {"title", "label"}},
    {"title", {"name"}},
    {"type", {"kind", "class", "category"}},
    {"glyph", {"symbol", "char", "character", "letter", "icon"}},
    {"background", {"bg", "backgroundColour", "backgroundColor"}},
    {"weight", {"rarity", "frequency", "chance", "probability"}},
    {"chance", {"probability", "odds"}},
    {"minFloor", {"minLevel", "minDepth", "floor", "depth", "level"}},
    {"maxFloor", {"maxLevel", "maxDepth"}},
    {"depth", {"difficulty", "floor", "level"}},
    {"price", {"cost", "value"}},
    {"value", {"amount", "count", "gold", "worth"}},
    {"count", {"amount", "quantity", "qty", "number"}},
    {"amount", {"damage", "value", "power", "turns", "duration"}},
    {"lasts", {"duration", "turns", "rounds"}},
    {"cooldown", {"delay", "recharge"}},
    {"range", {"distance", "reach"}},
    {"radius", {"area"}},
    {"regeneration", {"regen"}},
    {"behaviours", {"ai", "abilities"}},
    {"effects", {"onUse"}},
    {"flies", {"flying", "fly"}},
    {"asleep", {"sleeping", "sleep", "sleeps"}},
    {"dangerous", {"hazard", "harmful"}},
    {"items", {"inventory", "equipment", "gear"}},
    {"item", {"contents", "contains", "loot", "sells"}},
    {"target", {"opens", "toggles", "door"}},
    {"x", {"column", "col"}},
    {"y", {"row"}},
    {"levels", {"maps", "floors"}},
    {"map", {"file", "path"}},
    {"rules", {"events", "triggers", "scripts"}},
    {"on", {"when", "event", "trigger"}},
    {"if", {"condition", "conditions", "requires"}},
    {"do", {"then", "action", "actions", "effect"}},
    {"else", {"otherwise"}},
    /* The words of rules. */
    {"enter", {"start", "arrive"}},
    {"step", {"walk", "move"}},
    {"bump", {"touch", "talk", "use"}},
    {"kill", {"death", "die", "defeat", "killed"}},
    {"pickUp", {"take", "get", "collect", "grab"}},
    {"has", {"carries", "holds", "hasItem"}},
    {"anyoneHas", {"partyHas", "someoneHas", "anyHas"}},
    {"everyoneHas", {"allHave", "eachHas"}},
    {"everyoneHere", {"allHere", "partyHere"}},
    {"everyoneWithin", {"together", "allNear", "allWithin"}},
    {"players", {"partySize", "party"}},
    {"cleared", {"allDead", "killed", "defeated", "noMonsters"}},
    {"go", {"goto", "teleport", "warp"}},
    {"refuse", {"block", "deny", "cancel"}},
    /* Types of entity, and effects. */
    {"monster", {"enemy", "mob", "creature"}},
    {"player", {"start", "spawn", "hero"}},
    {"gold", {"coin", "coins", "money"}},
    {"signpost", {"sign", "note"}},
    {"stairs", {"exit"}},
    {"lever", {"switch"}},
    {"harm", {"damage", "hurt"}},
};

static bool is_synonym(const char *typed, const char *known)
{
    for (size_t row = 0; row < COUNT_OF(synonyms); row++) {
        if (!str_equal(synonyms[row].word, known))
            continue;
        for (size_t i = 0; i < SYNONYMS_MAX && synonyms[row].others[i]; i++)
            if (field_keys_match(typed, synonyms[row].others[i]))
                return true;
    }
    return false;
}

void synonym_offer(struct suggestion *suggestion, const char *known)
{
    if (!is_synonym(suggestion->typed, known))
        suggest_offer(suggestion, known);
    else if (!suggestion->best || suggestion->distance > 0)
        *suggestion = (struct suggestion){.typed = suggestion->typed, .best = known};
}
