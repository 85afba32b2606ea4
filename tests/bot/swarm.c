#include "tests/bot/swarm.h"

#include <assert.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/net/lookup.h"
#include "common/net/transports/socket.h"
#include "common/net/transports/tls.h"
#include "common/net/transports/websocket_client.h"

/* Bots that may be logging in at once. More would only wait in the server's backlog. */
enum { ARRIVING_MAX = 64 };
enum { NS_PER_US = 1000, NS_PER_MS = 1000 * 1000 };

struct bot {
    struct swarm *swarm;
    struct link *link;
    struct brain *brain;
    struct view view;
    bool is_welcome;
    bool has_asked; /* For its first run. */
    bool is_playing;
    bool is_finished;
    int scatter_left;
    uint64_t asked_ns; /* Of its brain's unanswered `look`, or 0. */
    uint64_t sent_ns;  /* Of its unanswered action, or 0. */
    uint64_t due_ns;   /* Of the first action that had to wait for that one, or 0. */
};

struct swarm {
    struct swarm_options options;
    struct bot *bots;
    int opened;
    int finished;
    struct swarm_tally tally;
    struct buf line;

    int rush_floor; /* While the interval is 0. */
    uint64_t interval_ns;
    uint64_t paced_at_ns;
    uint64_t beats; /* Actions that have fallen due since. */
    uv_timer_t timer;
};

static void open_next(struct swarm *swarm);

static void note_error(struct swarm *swarm, const char *text)
{
    if (swarm->tally.errors++ == 0)
        failure_set(&swarm->tally.first_error, "%s", text);
}

static void finish(struct bot *bot)
{
    bot->swarm->finished += !bot->is_finished;
    bot->is_finished = true;
    bot->is_playing = false;
}

/* Its answer is timed from `due_ns` or, where that is 0, from when the bot has made up its mind. */
static void act(struct bot *bot, uint64_t due_ns)
{
    struct command command;
    if (!bot->is_playing || bot->asked_ns)
        return;
    bool has_decided = brain_decide(bot->brain, &bot->view, &command);
    uint64_t since_ns = due_ns ? due_ns : uv_hrtime();
    if (!has_decided) {
        const struct look_query *question = brain_question(bot->brain);
        if (question) {
            bot->asked_ns = since_ns;
            link_send(bot->link, &(struct request){.type = REQUEST_LOOK, .look = *question});
        }
        return;
    }
    if (!bot->swarm->interval_ns)
        command.steps = STEPS_MAX;
    if (link_act(bot->link, &command))
        bot->sent_ns = since_ns;
}

static void tally_reply(struct swarm *swarm, uint64_t since_ns)
{
    if (swarm->interval_ns && since_ns >= swarm->paced_at_ns)
        *VEC_PUSH(&swarm->tally.reply_us) = (int)((uv_hrtime() - since_ns) / NS_PER_US);
}

/* Followers move only when their leader does, so a leader goes on until they have all come. */
static bool has_arrived(const struct bot *bot)
{
    VEC_EACH (const struct thing, friend, &bot->view.party)
        if (friend->floor < bot->swarm->rush_floor && !words_hold("away,dead,won", friend->state))
            return false;
    return bot->view.floor >= bot->swarm->rush_floor;
}

static void act_if_due(struct bot *bot)
{
    const struct swarm *swarm = bot->swarm;
    uint64_t due_ns = bot->due_ns;
    if (bot->sent_ns)
        return;
    bot->due_ns = 0;
    if (due_ns)
        act(bot, due_ns);
    if (swarm->interval_ns || !bot->is_playing)
        return;
    if (!has_arrived(bot)) {
        act(bot, 0);
    } else if (bot->scatter_left > 0) {
        bot->scatter_left--;
        act(bot, 0);
    }
}

/* The first of a party starts its run, and the others join once there is one. */
static void enter_run(struct bot *bot)
{
    const struct swarm_options *options = &bot->swarm->options;
    const struct bot *founder = bot - (bot - bot->swarm->bots) % options->party_size;
    struct request request = {.type = REQUEST_NEW, .options = options->run};
    if (options->join || bot != founder) {
        request = (struct request){.type = REQUEST_JOIN, .join = {.run = founder->view.run}};
        STR_COPY(request.join.player, options->join ? options->join : "");
        STR_COPY(request.join.kit, options->run.kit);
        if (!options->join && !request.join.run)
            return;
    }
    if (bot->is_welcome && !bot->has_asked) {
        bot->has_asked = true;
        link_send(bot->link, &request);
    }
}

static void begin_character(struct bot *bot)
{
    struct swarm *swarm = bot->swarm;
    brain_free(bot->brain);
    bot->brain = brain_new(swarm->options.style);
    uint64_t seed = 0;
    if (str_to_u64(swarm->options.run.seed, &seed))
        brain_seed(bot->brain, seed);
    bot->is_playing = true;
    int index = (int)(bot - swarm->bots);
    for (int i = index + 1; i < swarm->opened && i % swarm->options.party_size; i++)
        enter_run(&swarm->bots[i]);
}

static void tally_answer(struct bot *bot, const struct view_diff *diff, struct pos from)
{
    struct swarm *swarm = bot->swarm;
    struct swarm_tally *tally = &swarm->tally;
    tally->actions++;
    tally->actions_in_danger += bot->view.you.danger;
    tally->floor_changes += diff->full;
    tally_reply(swarm, bot->sent_ns);
    struct pos to = {bot->view.you.x, bot->view.you.y};
    if (!diff->full && bot->view.floor > 0 && pos_distance(from, to) == 1) {
        /* The server wrote its line with this same function. */
        buf_resize(&swarm->line, 0);
        reply_write_view(&swarm->line, diff);
        tally->steps++;
        tally->step_bytes += (int64_t)swarm->line.size;
    }
}

static void see(struct bot *bot, const struct view_diff *diff)
{
    struct pos from = {bot->view.you.x, bot->view.you.y};
    int64_t run = bot->view.run;
    int id = bot->view.you.id;
    if (!view_patch(&bot->view, diff))
        note_error(bot->swarm, "a view did not fit the one before it");
    if (bot->view.run != run || bot->view.you.id != id)
        begin_character(bot);
    if (bot->sent_ns && link_acts_unanswered(bot->link) == 0) {
        tally_answer(bot, diff, from);
        bot->sent_ns = 0;
        if (diff->refused[0])
            brain_refused(bot->brain, diff->refused);
    }
    act_if_due(bot);
}

static void end_character(struct bot *bot, const struct score *score)
{
    const struct swarm_options *options = &bot->swarm->options;
    bot->swarm->tally.ends++;
    bot->is_playing = false;
    if (options->scored)
        options->scored(score);
    if (!options->again) {
        finish(bot);
        return;
    }
    struct request request = {.type = REQUEST_NEW, .options = options->run};
    request.options.again = options->party_size > 1;
    link_send(bot->link, &request);
}

static void hear_answer(struct bot *bot, const struct look *look)
{
    tally_reply(bot->swarm, bot->asked_ns);
    bot->swarm->tally.questions++;
    bot->asked_ns = 0;
    brain_answer(bot->brain, look);
    act(bot, 0);
}

static void on_reply(void *owner, struct reply *reply)
{
    struct bot *bot = owner;
    if (reply->type == REPLY_VIEW) {
        see(bot, &reply->view);
    } else if (reply->type == REPLY_LOOK) {
        hear_answer(bot, &reply->look);
    } else if (reply->type == REPLY_ERROR && bot->asked_ns &&
               str_equal(reply->error.code, "not_found")) {
        /* A friend's action has taken it to another floor since it asked. */
        hear_answer(bot, &(struct look){0});
    } else if (reply->type == REPLY_WELCOME && !bot->is_welcome) {
        bot->is_welcome = true;
        enter_run(bot);
        open_next(bot->swarm);
    } else if (reply->type == REPLY_OVER && bot->is_playing) {
        end_character(bot, &reply->over);
    } else if (reply->type == REPLY_ERROR) {
        note_error(bot->swarm, reply->error.text);
        bot->sent_ns = 0;
        if (!bot->is_playing)
            finish(bot);
    }
}

static void on_state(void *owner, enum session_state state, const char *reason)
{
    struct bot *bot = owner;
    if (state != SESSION_ONLINE)
        note_error(bot->swarm, reason);
    if (state == SESSION_CLOSED)
        finish(bot);
}

static struct transport *open_websocket(void *context)
{
    const struct link_options *link = context;
    struct origin origin = {.secure = true, .address = link->address};
    struct lookup_result found;
    bool is_number = lookup_number(&link->address, &found);
    assert(is_number);
    struct transport *socket = socket_connect(link->net, (const struct sockaddr *)&found.at[0]);
    return websocket_connect(link->net, tls_wrap_https(link->net, socket, origin.address.host),
                             &origin, "/play");
}

static void open_next(struct swarm *swarm)
{
    static const struct session_handlers handlers = {.state = on_state, .reply = on_reply};
    const struct swarm_options *options = &swarm->options;
    if (swarm->opened == options->bots)
        return;
    struct bot *bot = &swarm->bots[swarm->opened++];
    bot->swarm = swarm;
    bot->brain = brain_new(options->style);

    struct link_options link = options->link;
    uint8_t key[KEY_HEX_DIGITS / 2];
    crypto_random(key, sizeof key);
    crypto_to_hex(key, sizeof key, link.key);
    if (options->half_by_websocket && swarm->opened % 2 == 0) {
        link.open_transport = open_websocket;
        link.keystore.context = &swarm->options.link;
    }
    bot->link = link_open(&link, &handlers, bot);

    char name[NAME_BYTES];
    STR_FORMAT(name, "%s %d", options->name, swarm->opened);
    link_log_in(bot->link, options->bots > 1 ? name : options->name);
}

static void on_beat(uv_timer_t *timer)
{
    struct swarm *swarm = timer->data;
    uint64_t bots = (uint64_t)swarm->options.bots;
    for (;; swarm->beats++) {
        uint64_t due_ns = swarm->paced_at_ns + swarm->beats * (swarm->interval_ns / bots);
        uint64_t now_ns = uv_hrtime();
        struct bot *bot = &swarm->bots[swarm->beats % bots];
        if (due_ns > now_ns) {
            uv_timer_start(timer, on_beat, (due_ns - now_ns) / NS_PER_MS + 1, 0);
            return;
        }
        if (!bot->sent_ns)
            act(bot, 0);
        else if (!bot->due_ns)
            bot->due_ns = due_ns;
    }
}

struct swarm *swarm_open(const struct swarm_options *options)
{
    assert(options->bots > 0 && options->party_size > 0);
    struct swarm *swarm = mem_alloc(1, sizeof *swarm);
    swarm->options = *options;
    swarm->bots = mem_alloc((size_t)options->bots, sizeof *swarm->bots);
    uv_timer_init(net_loop(options->link.net), &swarm->timer);
    swarm->timer.data = swarm;
    for (int i = 0; i < ARRIVING_MAX; i++)
        open_next(swarm);
    return swarm;
}

static void on_closed(uv_handle_t *timer)
{
    free(timer->data);
}

void swarm_close(struct swarm *swarm)
{
    for (int i = 0; i < swarm->opened; i++) {
        link_close(swarm->bots[i].link);
        brain_free(swarm->bots[i].brain);
        view_free(&swarm->bots[i].view);
    }
    free(swarm->bots);
    VEC_FREE(&swarm->tally.reply_us);
    buf_free(&swarm->line);
    uv_close((uv_handle_t *)&swarm->timer, on_closed);
}

void swarm_rush(struct swarm *swarm, int floor, int scatter)
{
    uv_timer_stop(&swarm->timer);
    swarm->interval_ns = 0;
    swarm->rush_floor = floor;
    for (int i = 0; i < swarm->options.bots; i++)
        swarm->bots[i].scatter_left = i / swarm->options.party_size % (scatter + 1);
    for (int i = 0; i < swarm->opened; i++)
        act_if_due(&swarm->bots[i]);
}

void swarm_pace(struct swarm *swarm, int interval_ms)
{
    struct swarm_tally *tally = &swarm->tally;
    VEC_FREE(&tally->reply_us);
    *tally = (struct swarm_tally){.errors = tally->errors, .first_error = tally->first_error};
    swarm->interval_ns = (uint64_t)interval_ms * NS_PER_MS;
    swarm->paced_at_ns = uv_hrtime();
    swarm->beats = 0;
    uv_timer_start(&swarm->timer, on_beat, 0, 0);
}

int swarm_count_arrived(const struct swarm *swarm)
{
    int count = 0;
    for (const struct bot *bot = swarm->bots; bot < swarm->bots + swarm->opened; bot++)
        count += bot->is_playing && !bot->sent_ns && bot->view.floor >= swarm->rush_floor;
    return count;
}

int swarm_count_finished(const struct swarm *swarm)
{
    return swarm->finished;
}

struct swarm_tally *swarm_tally(struct swarm *swarm)
{
    return &swarm->tally;
}
