#include "common/proto/fields_json.h"
#include "common/proto/reply.h"
#include "common/proto/view_json.h"
#include "common/text/base64.h"
#include "common/text/json_writer.h"

static void write_text(struct buf *out, const char *key, const char *text)
{
    if (text)
        json_put_string(out, key, text);
}

static void write_welcome(struct buf *out, const struct reply *reply)
{
    const struct reply_welcome *welcome = &reply->welcome;
    json_put_int(out, "v", PROTOCOL_VERSION);
    write_text(out, "name", welcome->name);
    json_open_array(out, "features");
    for (int i = 0; i < FEATURES_MAX && welcome->features[i]; i++)
        json_put_string(out, NULL, welcome->features[i]);
    json_close_array(out);
    if (welcome->run)
        json_put_int(out, "run", welcome->run);
    else
        json_put_null(out, "run");
    write_text(out, "server", welcome->server);
    write_text(out, "motd", welcome->motd);
    if (welcome->is_other_code)
        json_put_bool(out, "otherCode", true);
}

static void write_lobby(struct buf *out, const struct reply *reply)
{
    const struct lobby *lobby = &reply->lobby;
    json_put_int(out, "onlineTotal", lobby->online_total);
    FIELDS_WRITE_LIST(out, "runs", &lobby_run_fields, &lobby->runs);
    FIELDS_WRITE_LIST(out, "online", &lobby_player_fields, &lobby->online);
    FIELDS_WRITE_LIST(out, "campaigns", &lobby_choice_fields, &lobby->campaigns);
    FIELDS_WRITE_LIST(out, "modes", &lobby_choice_fields, &lobby->modes);
    FIELDS_WRITE_LIST(out, "kits", &lobby_choice_fields, &lobby->kits);
    if (lobby->cuts.count)
        FIELDS_WRITE_LIST(out, "cuts", &lobby_choice_fields, &lobby->cuts);
    if (lobby->cuts_open)
        json_put_int(out, "cutsOpen", lobby->cuts_open);
    if (*lobby->suggested)
        json_put_string(out, "suggested", lobby->suggested);
}

static void write_view(struct buf *out, const struct reply *reply)
{
    view_write(out, &reply->view);
}

static void write_look(struct buf *out, const struct reply *reply)
{
    fields_write(out, &look_fields, &reply->look, fields_present(&look_fields, &reply->look));
}

static void write_chat(struct buf *out, const struct reply *reply)
{
    write_text(out, "from", reply->chat.from);
    write_text(out, "text", reply->chat.text);
    write_text(out, "to", reply->chat.to);
}

static void write_choices(struct buf *out, const struct score_choices *choices)
{
    json_open_object(out, "choices");
    FIELDS_WRITE_LIST(out, "seasons", &score_choice_fields, &choices->seasons);
    FIELDS_WRITE_LIST(out, "kits", &score_choice_fields, &choices->kits);
    FIELDS_WRITE_LIST(out, "campaigns", &score_choice_fields, &choices->campaigns);
    FIELDS_WRITE_LIST(out, "days", &score_day_fields, &choices->days);
    json_put_int(out, "cuts", choices->cuts_max);
    json_put_bool(out, "league", choices->has_league);
    json_close_object(out);
}

static void write_page(struct buf *out, const struct score_page *page)
{
    json_put_int(out, "total", page->total);
    FIELDS_WRITE_LIST(out, "rows", &score_fields, &page->rows);
    if (page->season)
        json_put_int(out, "season", page->season);
    if (page->daily.day[0])
        fields_write_object(out, "daily", &score_day_fields, &page->daily);
    if (page->choices.seasons.count)
        write_choices(out, &page->choices);
}

static void write_scores(struct buf *out, const struct reply *reply)
{
    write_page(out, &reply->scores);
}

static void write_error(struct buf *out, const struct reply *reply)
{
    const struct reply_error *error = &reply->error;
    write_text(out, "code", error->code);
    write_text(out, "text", error->text);
    if (error->re && *error->re)
        json_put_string(out, "re", error->re);
    if (error->has_ack)
        json_put_int(out, "ack", error->ack);
    if (error->asks_pass)
        json_put_bool(out, "asksPass", true);
}

static void write_notice(struct buf *out, const struct reply *reply)
{
    write_text(out, "text", reply->notice);
}

static void write_over(struct buf *out, const struct reply *reply)
{
    fields_write_object(out, "score", &score_fields, &reply->over);
}

static void write_bye(struct buf *out, const struct reply *reply)
{
    write_text(out, "reason", reply->bye.reason);
    write_text(out, "text", reply->bye.text);
    json_put_bool(out, "retry", reply->bye.retry);
}

static void write_link(struct buf *out, const struct reply *reply)
{
    write_text(out, "invite", reply->link.invite);
    json_put_int(out, "expires", reply->link.expires);
}

static void write_whose(struct buf *out, const struct reply *reply)
{
    write_text(out, "name", reply->whose);
}

static void write_pass(struct buf *out, const struct reply *reply)
{
    write_text(out, "pass", reply->pass.pass);
    if (reply->pass.is_new)
        json_put_bool(out, "new", true);
}

static void write_recap(struct buf *out, const struct reply *reply)
{
    const struct recap *recap = &reply->recap;
    fields_write(out, &recap_fields, recap, fields_present(&recap_fields, recap));
    FIELDS_WRITE_LIST(out, "party", &recap_member_fields, &recap->party);
    FIELDS_WRITE_LIST(out, "cuts", &lobby_choice_fields, &recap->cuts);
}

static void write_league(struct buf *out, const struct reply *reply)
{
    write_text(out, "name", reply->league.name);
    json_put_bool(out, "optOut", reply->league.opts_out);
}

static void write_replay(struct buf *out, const struct reply *reply)
{
    const struct reply_replay *replay = &reply->replay;
    json_put_int(out, "score", replay->score);
    json_put_int(out, "chunk", replay->chunk);
    json_put_int(out, "chunks", (int64_t)replay->floors.count);
    json_open_array(out, "floors");
    VEC_EACH (const int, floor, &replay->floors)
        json_put_int(out, NULL, *floor);
    json_close_array(out);
    write_text(out, "player", replay->player);

    struct buf base64 = {0};
    base64_encode(&replay->data, &base64);
    json_put_string(out, "data", buf_text(&base64));
    buf_free(&base64);
}

static void (*const writers[REPLY_TYPE_COUNT])(struct buf *out, const struct reply *reply) = {
    [REPLY_WELCOME] = write_welcome, [REPLY_LOBBY] = write_lobby,   [REPLY_VIEW] = write_view,
    [REPLY_LOOK] = write_look,       [REPLY_CHAT] = write_chat,     [REPLY_SCORES] = write_scores,
    [REPLY_ERROR] = write_error,     [REPLY_NOTICE] = write_notice, [REPLY_OVER] = write_over,
    [REPLY_BYE] = write_bye,         [REPLY_LINK] = write_link,     [REPLY_REPLAY] = write_replay,
    [REPLY_WHOSE] = write_whose,     [REPLY_PASS] = write_pass,     [REPLY_LEAGUE] = write_league,
    [REPLY_RECAP] = write_recap,
};

void reply_write(struct buf *out, const struct reply *reply)
{
    buf_add_char(out, '{');
    json_put_string(out, "t", reply_names[reply->type]);
    if (writers[reply->type])
        writers[reply->type](out, reply);
    buf_add_text(out, "}\n");
}

void reply_write_view(struct buf *out, const struct view_diff *diff)
{
    buf_add_text(out, "{\"t\":\"view\"");
    view_write(out, diff);
    buf_add_text(out, "}\n");
}

void reply_write_score_page(struct buf *out, const struct score_page *page)
{
    buf_add_char(out, '{');
    write_page(out, page);
    buf_add_char(out, '}');
}
