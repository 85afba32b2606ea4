#include "client/ui/state/tips.h"

#include "client/ui/draw/style.h"
#include "client/ui/state/command_queue.h"
#include "client/ui/state/context.h"
#include "common/base/mem.h"
#include "common/base/str.h"

enum { LAST_TEACHING_FLOOR = 1, TURNS_BEFORE_EXPLORING = 8, TURNS_BETWEEN_TIPS = 4 };

static bool has_just_begun(const struct game *game)
{
    return game->view.you.turn == 0;
}

static bool has_walked_a_little(const struct game *game)
{
    return game->view.you.turn >= TURNS_BEFORE_EXPLORING && !game->view.you.danger;
}

static bool sees_enemy(const struct game *game)
{
    return game->view.you.danger && game->view.you.turn > 0;
}

static bool has_friends(const struct game *game)
{
    return game->view.party.count > 0 && !game->view.you.danger;
}

static bool knows_stairs(const struct game *game)
{
    VEC_EACH (const struct legend_entry, entry, &game->view.legend) {
        if (str_equal(entry->type, "stairsNext"))
            return game->view.you.turn >= 2 * TURNS_BEFORE_EXPLORING && !game->view.you.danger;
    }
    return false;
}

static bool has_spare_gear(const struct game *game)
{
    VEC_EACH (const struct pack_item, item, &game->view.pack) {
        if (!item->equipped && words_hold(item->can, "equip"))
            return !game->view.you.danger;
    }
    return false;
}

static bool sees_something_to_roll(const struct game *game)
{
    const struct view *view = &game->view;
    VEC_EACH (const struct legend_entry, entry, &view->legend) {
        if (entry->rolls && memchr(view->cells, entry->code | CELL_IN_SIGHT, size_area(view->size)))
            return view->you.turn > 0;
    }
    return false;
}

static bool sees_only_sleepers(const struct game *game)
{
    struct nearest_things monsters = game_nearest(game, "monster");
    for (int i = 0; i < monsters.count; i++)
        if (!str_equal(monsters.at[i]->state, "asleep"))
            return false;
    return monsters.count > 0 && game->view.you.turn > 0;
}

/* The keys of the actions go between the parts of the text. */
static const struct tip {
    bool (*applies)(const struct game *game);
    const char *parts[3];
    enum action actions[2];
    const char *for_touch;
} tips[] = {
    {has_just_begun,
     {"Move with the arrows. Walk into things to read, open or attack them. ", " lists the keys."},
     {ACTION_HELP},
     "Tap a place to walk there. Tap a thing beside you to read or open it."},
    {sees_enemy,
     {"Nothing can hurt you until you act. ", " fights; ", " shows the odds."},
     {ACTION_FIGHT, ACTION_LOOK},
     "Enemies wait until you act. Tap one to fight, or hold for the odds."},
    {sees_only_sleepers,
     {"You can creep past a sleeper. ", " shows where it would notice you."},
     {ACTION_LOOK},
     "You can creep past a sleeper. Hold it to see where it would notice you."},
    {has_friends,
     {"Nobody waits for anybody here. ", " talks; ", " follows a friend."},
     {ACTION_TALK, ACTION_FOLLOW},
     "Nobody waits for anybody here. Follow keeps you with a friend."},
    {has_walked_a_little,
     {"", " explores for you. Any key stops it."},
     {ACTION_EXPLORE},
     "Explore walks for you. A tap stops it."},
    {knows_stairs,
     {"", " walks to the stairs. Press it again to take them."},
     {ACTION_STAIRS_NEXT},
     "Stairs walks to them. Tap it again to take them."},
    {has_spare_gear,
     {"You carry spare gear. ", " shows what it would change."},
     {ACTION_PACK},
     "You carry spare gear. Pack shows what it would change."},
    {sees_something_to_roll,
     {"Walk into loose furniture to roll it at a mouse. ", " beside it shows what would happen."},
     {ACTION_LOOK},
     "Walk into loose furniture to roll it at a mouse. Hold it to see what would happen."},
};

static void give(struct ui *ui, const struct tip *tip)
{
    struct buf text = {0};
    buf_format(&text, "Tip: %s", ui->touch ? tip->for_touch : tip->parts[0]);
    for (size_t i = 1; !ui->touch && i < COUNT_OF(tip->parts) && tip->parts[i]; i++)
        buf_format(&text, "[%s]%s",
                   bindings_key_label(&ui->settings->bindings, tip->actions[i - 1]).text,
                   tip->parts[i]);
    ui_tell(ui, INK_CYAN, buf_text(&text));
    buf_free(&text);
}

void tips_offer(struct ui *ui)
{
    if (!ui->settings->hints || !ui_is_playing(ui) || ui->live.view.floor > LAST_TEACHING_FLOOR)
        return;
    int turn = ui->live.view.you.turn;
    if (ui->commands->chore != CHORE_NONE)
        return;
    if (ui->tips->given && turn >= ui->tips->last_turn &&
        (int64_t)turn - ui->tips->last_turn < TURNS_BETWEEN_TIPS)
        return;
    /* Never on top of news, such as a signpost's words, that it could push out of sight. */
    const struct message_log *log = &ui->live.log;
    if (log->messages.count > 0 && log->messages.at[log->messages.count - 1].batch == log->batch &&
        !has_just_begun(&ui->live))
        return;
    for (unsigned i = 0; i < COUNT_OF(tips); i++) {
        if (!(ui->tips->given & 1U << i) && tips[i].applies(&ui->live)) {
            ui->tips->given |= 1U << i;
            ui->tips->last_turn = turn;
            give(ui, &tips[i]);
            return;
        }
    }
}
