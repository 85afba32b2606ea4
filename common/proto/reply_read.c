#include <limits.h>

#include "common/base/str.h"
#include "common/proto/reply.h"
#include "common/proto/reply_value.h"
#include "common/proto/view_json.h"
#include "common/text/base64.h"
#include "common/text/json_field.h"

/* Far more than any server sends. They bound the memory that one line can take. */
enum { LOBBY_ROWS_MAX = 1000, REPLAY_CHUNKS_MAX = 100000 };

const char *const reply_names[REPLY_TYPE_COUNT] = {
    [REPLY_UNKNOWN] = "unknown", [REPLY_WELCOME] = "welcome", [REPLY_LOBBY] = "lobby",
    [REPLY_VIEW] = "view",       [REPLY_LOOK] = "look",       [REPLY_CHAT] = "chat",
    [REPLY_SCORES] = "scores",   [REPLY_PONG] = "pong",       [REPLY_ERROR] = "error",
    [REPLY_NOTICE] = "notice",   [REPLY_OVER] = "over",       [REPLY_BYE] = "bye",
    [REPLY_LINK] = "link",       [REPLY_REPLAY] = "replay",   [REPLY_WHOSE] = "whose",
    [REPLY_PASS] = "pass",       [REPLY_LEAGUE] = "league",   [REPLY_RECAP] = "recap",
};

static const char *text_of(const struct json_node *object, const char *key)
{
    return reply_value_text(json_get(object, key));
}

static void read_welcome(const struct json_node *object, struct reply *reply)
{
    struct reply_welcome *welcome = &reply->welcome;
    welcome->name = text_of(object, "name");
    welcome->server = text_of(object, "server");
    welcome->motd = reply_value_lines(json_get(object, "motd"));
    welcome->run = reply_value_count(json_get(object, "run"));
    welcome->is_other_code = json_is(json_get(object, "otherCode"), JSON_TRUE);
    REPLY_EACH (feature, object, "features", FEATURES_MAX - 1)
        welcome->features[feature.index] = reply_value_text(feature.node);
}

static void read_choices(const struct json_node *object, const char *key, choice_list *choices)
{
    REPLY_READ_LIST(choices, &lobby_choice_fields, object, key, LOBBY_ROWS_MAX);
}

static void read_lobby(const struct json_node *object, struct reply *reply)
{
    struct lobby *lobby = &reply->lobby;
    lobby->online_total = reply_value_int(json_get(object, "onlineTotal"), 0, INT_MAX);
    REPLY_READ_LIST(&lobby->runs, &lobby_run_fields, object, "runs", LOBBY_ROWS_MAX);
    REPLY_READ_LIST(&lobby->online, &lobby_player_fields, object, "online", LOBBY_ROWS_MAX);
    read_choices(object, "campaigns", &lobby->campaigns);
    read_choices(object, "modes", &lobby->modes);
    read_choices(object, "kits", &lobby->kits);
    REPLY_READ_LIST(&lobby->cuts, &lobby_choice_fields, object, "cuts", CUTS_MAX);
    lobby->cuts_open = reply_value_int(json_get(object, "cutsOpen"), 0, (int)lobby->cuts.count);
    STR_COPY(lobby->suggested, text_of(object, "suggested"));
}

static void read_view(const struct json_node *object, struct reply *reply)
{
    view_read(object, &reply->view);
}

static void read_look(const struct json_node *object, struct reply *reply)
{
    fields_read_from_reply(object, &look_fields, &reply->look);
    /* Again, since this text alone keeps its paragraphs. */
    STR_COPY(reply->look.text, reply_value_lines(json_get(object, "text")));
}

static void read_chat(const struct json_node *object, struct reply *reply)
{
    reply->chat = (struct reply_chat){text_of(object, "from"), text_of(object, "text"),
                                      text_of(object, "to")};
}

static void read_score_choices(const struct json_node *object, struct score_choices *choices)
{
    REPLY_READ_LIST(&choices->seasons, &score_choice_fields, object, "seasons", LOBBY_ROWS_MAX);
    REPLY_READ_LIST(&choices->kits, &score_choice_fields, object, "kits", LOBBY_ROWS_MAX);
    REPLY_READ_LIST(&choices->campaigns, &score_choice_fields, object, "campaigns", LOBBY_ROWS_MAX);
    REPLY_READ_LIST(&choices->days, &score_day_fields, object, "days", LOBBY_ROWS_MAX);
    choices->cuts_max = reply_value_int(json_get(object, "cuts"), 0, CUTS_MAX);
    choices->has_league = json_is(json_get(object, "league"), JSON_TRUE);
}

static void read_scores(const struct json_node *object, struct reply *reply)
{
    struct score_page *page = &reply->scores;
    page->total = reply_value_count(json_get(object, "total"));
    REPLY_READ_LIST(&page->rows, &score_fields, object, "rows", SCORE_ROWS_MAX);
    page->season = reply_value_int(json_get(object, "season"), 0, INT_MAX);
    fields_read_from_reply(json_get(object, "daily"), &score_day_fields, &page->daily);
    read_score_choices(json_get(object, "choices"), &page->choices);
}

static void read_error(const struct json_node *object, struct reply *reply)
{
    reply->error = (struct reply_error){
        .code = text_of(object, "code"),
        .text = text_of(object, "text"),
        .re = text_of(object, "re"),
        .has_ack = json_is(json_get(object, "ack"), JSON_NUMBER),
        .ack = reply_value_count(json_get(object, "ack")),
        .asks_pass = json_is(json_get(object, "asksPass"), JSON_TRUE),
    };
    if (!*reply->error.text)
        reply->error.text = reply->error.code;
}

static void read_notice(const struct json_node *object, struct reply *reply)
{
    reply->notice = text_of(object, "text");
}

static void read_over(const struct json_node *object, struct reply *reply)
{
    fields_read_from_reply(json_get(object, "score"), &score_fields, &reply->over);
}

static void read_bye(const struct json_node *object, struct reply *reply)
{
    reply->bye = (struct reply_bye){text_of(object, "reason"), text_of(object, "text"),
                                    .retry = !json_is(json_get(object, "retry"), JSON_FALSE)};
}

static void read_link(const struct json_node *object, struct reply *reply)
{
    reply->link = (struct reply_link){text_of(object, "invite"),
                                      reply_value_count(json_get(object, "expires"))};
}

static void read_whose(const struct json_node *object, struct reply *reply)
{
    reply->whose = text_of(object, "name");
}

static void read_pass(const struct json_node *object, struct reply *reply)
{
    reply->pass =
        (struct reply_pass){text_of(object, "pass"), json_is(json_get(object, "new"), JSON_TRUE)};
}

static void read_recap(const struct json_node *object, struct reply *reply)
{
    struct recap *recap = &reply->recap;
    fields_read_from_reply(object, &recap_fields, recap);
    /* Again, since this text alone keeps its lines. */
    STR_COPY(recap->messages, reply_value_lines(json_get(object, "messages")));
    REPLY_READ_LIST(&recap->party, &recap_member_fields, object, "party", LOBBY_ROWS_MAX);
    REPLY_READ_LIST(&recap->cuts, &lobby_choice_fields, object, "cuts", CUTS_MAX);
}

static void read_league(const struct json_node *object, struct reply *reply)
{
    reply->league = (struct reply_league){text_of(object, "name"),
                                          json_is(json_get(object, "optOut"), JSON_TRUE)};
}

static void read_replay(const struct json_node *object, struct reply *reply)
{
    struct reply_replay *replay = &reply->replay;
    replay->score = reply_value_count(json_get(object, "score"));
    replay->chunk = reply_value_int(json_get(object, "chunk"), 0, REPLAY_CHUNKS_MAX);
    replay->player = text_of(object, "player");
    REPLY_EACH (floor, object, "floors", REPLAY_CHUNKS_MAX)
        *VEC_PUSH(&replay->floors) = reply_value_int(floor.node, 0, INT16_MAX);
    const char *base64 = json_text(json_get(object, "data"));
    if (base64)
        base64_decode(base64, &replay->data);
}

static void (*const readers[REPLY_TYPE_COUNT])(const struct json_node *object,
                                               struct reply *reply) = {
    [REPLY_WELCOME] = read_welcome, [REPLY_LOBBY] = read_lobby,   [REPLY_VIEW] = read_view,
    [REPLY_LOOK] = read_look,       [REPLY_CHAT] = read_chat,     [REPLY_SCORES] = read_scores,
    [REPLY_ERROR] = read_error,     [REPLY_NOTICE] = read_notice, [REPLY_OVER] = read_over,
    [REPLY_BYE] = read_bye,         [REPLY_LINK] = read_link,     [REPLY_REPLAY] = read_replay,
    [REPLY_WHOSE] = read_whose,     [REPLY_PASS] = read_pass,     [REPLY_LEAGUE] = read_league,
    [REPLY_RECAP] = read_recap,
};

bool reply_read(const char *line, size_t size, struct reply *reply, struct failure *failure)
{
    memset(reply, 0, sizeof *reply);
    struct json_node *object = json_parse(line, size, JSON_WIRE_DEPTH_MAX, failure);
    const char *name = "";
    if (!object || !json_get_string(object, "t", JSON_REQUIRED, &name, failure)) {
        json_free(object);
        return false;
    }
    int type = str_find(reply_names, REPLY_TYPE_COUNT, name);
    reply->type = type < 0 ? REPLY_UNKNOWN : (enum reply_type)type;
    reply->tree = object;
    if (readers[reply->type])
        readers[reply->type](object, reply);
    return true;
}

void reply_free(struct reply *reply)
{
    if (reply->type == REPLY_LOBBY) {
        lobby_free(&reply->lobby);
    } else if (reply->type == REPLY_VIEW) {
        view_diff_free(&reply->view);
    } else if (reply->type == REPLY_SCORES) {
        score_page_free(&reply->scores);
    } else if (reply->type == REPLY_RECAP) {
        recap_free(&reply->recap);
    } else if (reply->type == REPLY_REPLAY) {
        VEC_FREE(&reply->replay.floors);
        buf_free(&reply->replay.data);
        buf_free(&reply->replay.lines);
    }
    json_free(reply->tree);
    reply->type = REPLY_UNKNOWN;
    reply->tree = NULL;
}
