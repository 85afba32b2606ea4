/* A player by TLS or WebSocket, who climbs the tower. It sends a few actions at a time. */
#include <inttypes.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/net/crypto.h"
#include "common/proto/request.h"
#include "tests/bot/brain.h"
#include "tests/faults/player.h"
#include "tests/support/peer.h"

enum { AHEAD_MAX = 3, GIVE_UP_ONE_IN = 150 };

struct bot {
    struct player *player;
    struct peer *peer;
    struct brain *brain;

    /* What it was last shown. */
    int64_t run;
    int character;
    int64_t ack;
    int turn;
    int64_t score; /* Of this character, or 0. */

    int64_t sent;     /* The last `seq`, answered or not. */
    bool is_entering; /* It has asked for a character, and has no answer yet. */
    bool was_refused; /* By the friend whom it tried to join. */
};

#define FOUND(bot, ...) FAIL(&(bot)->player->fault, __VA_ARGS__)

static bool has_ended(const struct bot *bot)
{
    return words_hold("dead,won", bot->peer->view.you.state);
}

static void begin_character(struct bot *bot, const struct view *view)
{
    brain_free(bot->brain);
    *bot = (struct bot){bot->player,
                        bot->peer,
                        brain_new(BRAIN_MASHER),
                        .run = view->run,
                        .character = view->you.id,
                        .turn = view->you.turn};
}

static bool take_view(struct bot *bot, const struct view_diff *diff)
{
    const struct view *view = &bot->peer->view;
    int64_t ack = bot->peer->ack;
    if (view->run != bot->run || view->you.id != bot->character) {
        if (!bot->is_entering)
            return FOUND(bot, "its character is lost");
        begin_character(bot, view);
    }
    if (ack < bot->ack || view->you.turn < bot->turn)
        return FOUND(bot, "action %" PRId64 ", of turn %d, is lost", bot->ack, bot->turn);
    /* Only a friend can make time pass for someone who does nothing. */
    if (ack > bot->sent || (ack == bot->ack && view->you.turn != bot->turn && !view->party.count))
        return FOUND(bot, "an action is doubled, after action %" PRId64, bot->ack);
    if (bot->score && !has_ended(bot))
        return FOUND(bot, "the end that score %" PRId64 " records is lost", bot->score);
    bot->player->actions += ack - bot->ack;
    bot->ack = ack;
    bot->turn = view->you.turn;
    if (*diff->refused)
        brain_refused(bot->brain, diff->refused);
    return true;
}

static bool take_score(struct bot *bot, const struct score *score)
{
    if (bot->score && bot->score != score->id)
        return FOUND(bot, "score %" PRId64 " is doubled", bot->score);
    if (!bot->score)
        *VEC_PUSH(&bot->player->scores) = *score;
    bot->score = score->id;
    return true;
}

static bool hear(struct bot *bot)
{
    const struct reply *reply = peer_next(bot->peer);
    if (!reply) {
        bot->player->was_cut_off = true;
        return false;
    }
    if (reply->type == REPLY_VIEW)
        return take_view(bot, &reply->view);
    if (reply->type == REPLY_OVER)
        return take_score(bot, &reply->over);
    if (reply->type == REPLY_ERROR && !str_equal(reply->error.re, "join"))
        return FOUND(bot, "it was told %s", bot->peer->line.bytes);
    if (reply->type == REPLY_ERROR) {
        bot->is_entering = false;
        bot->was_refused = true;
    }
    return true;
}

/* Sends the lines, and hears all that comes of them. An end must bring its score. */
static bool converse(struct bot *bot, struct buf *lines)
{
    request_write(lines, &(struct request){.type = REQUEST_PING});
    peer_write(bot->peer, lines->bytes, lines->size);
    buf_free(lines);
    do {
        if (!hear(bot))
            return false;
    } while (bot->peer->reply.type != REPLY_PONG);
    while (has_ended(bot) && !bot->score)
        if (!hear(bot))
            return false;
    return true;
}

static void write_act(struct buf *lines, int64_t seq, struct command command)
{
    request_write(lines,
                  &(struct request){.type = REQUEST_ACT, .act = {.seq = seq, .command = command}});
}

static bool log_in(struct bot *bot)
{
    struct player *player = bot->player;
    struct request hello = {.type = REQUEST_HELLO, .hello = {.short_packs = true}};
    STR_COPY(hello.hello.name, player->name);
    crypto_to_hex(crypto_digest(player->name, strlen(player->name)).bytes, DIGEST_BYTES,
                  hello.hello.key);
    struct buf lines = {0};
    request_write(&lines, &hello);
    if (!converse(bot, &lines))
        return false;
    if (bot->peer->view.run != bot->run)
        return FOUND(bot, "its run is lost");
    bot->is_entering = false;
    bot->sent = bot->ack;
    player->returns += bot->run != 0;
    /* A client that missed an answer sends the action again, which must do nothing. */
    if (bot->ack && !bot->score)
        write_act(&lines, bot->ack, (struct command){.kind = COMMAND_WAIT});
    return converse(bot, &lines);
}

static bool enter(struct bot *bot)
{
    struct request request = {.type = REQUEST_NEW, .options = {.campaign = "tower"}};
    if (bot->player->friend && !bot->was_refused) {
        request = (struct request){.type = REQUEST_JOIN, .join = {.run = 0}};
        STR_COPY(request.join.player, bot->player->friend);
    }
    bot->is_entering = true;
    struct buf lines = {0};
    request_write(&lines, &request);
    return converse(bot, &lines);
}

static bool act(struct bot *bot, enum errand errand)
{
    struct rng *rng = &bot->player->rng;
    struct command command;
    if (errand == ERRAND_GIVE_UP || (errand == ERRAND_PLAY && !rng_below(rng, GIVE_UP_ONE_IN)))
        command = (struct command){.kind = COMMAND_GIVE_UP};
    else if (!brain_decide(bot->brain, &bot->peer->view, &command))
        command = (struct command){.kind = COMMAND_WAIT};
    struct buf lines = {0};
    for (int count = rng_range(rng, 1, AHEAD_MAX); count > 0; count--)
        write_act(&lines, ++bot->sent, command);
    return converse(bot, &lines) &&
           (bot->ack == bot->sent || FOUND(bot, "action %" PRId64 " had no answer", bot->sent));
}

static void visit(struct player *player, enum errand errand)
{
    struct bot *bot = player->memory;
    bot->peer =
        player->way_in == BY_TLS ? peer_connect(player->lab) : peer_connect_as_browser(player->lab);
    player->was_cut_off = !bot->peer;
    for (bool goes_on = bot->peer && log_in(bot); goes_on && !player->must_stop;) {
        bool is_playing = bot->run && !bot->score;
        goes_on = is_playing ? act(bot, errand) : errand != ERRAND_GIVE_UP && enter(bot);
    }
    peer_close(bot->peer);
}

static void forget(struct player *player)
{
    brain_free(((struct bot *)player->memory)->brain);
    free(player->memory);
}

void player_become_bot(struct player *player)
{
    struct bot *bot = mem_alloc(1, sizeof *bot);
    *bot = (struct bot){.player = player, .brain = brain_new(BRAIN_MASHER)};
    player->visit = visit;
    player->forget = forget;
    player->memory = bot;
}
