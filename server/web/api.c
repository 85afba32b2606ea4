#include "server/web/api.h"

#include "common/proto/fields_json.h"
#include "common/text/json_writer.h"
#include "server/web/story_list.h"

static void put_list(struct buf *json, const char *key, const struct buf *list)
{
    json_open_array(json, key);
    for (struct story_list items = {.rest = buf_text(list)}; story_list_next(&items);)
        json_put_string(json, NULL, items.item);
    json_close_array(json);
}

static void put_milestones(struct buf *json, const struct buf *list)
{
    json_open_array(json, "milestones");
    for (struct story_list items = {.rest = buf_text(list)}; story_list_next(&items);) {
        int turn;
        const char *text = story_split_milestone(items.item, &turn);
        json_open_object(json, NULL);
        json_put_int(json, "turn", turn);
        json_put_string(json, "text", text);
        json_close_object(json);
    }
    json_close_array(json);
}

void api_story(struct buf *json, const struct store_story_page *page)
{
    json_open_object(json, NULL);
    fields_write_object(json, "score", &score_fields, &page->score);
    if (page->withheld) {
        json_put_string(json, "withheld", page->withheld);
    } else {
        put_list(json, "party", &page->story.party);
        put_list(json, "gear", &page->story.gear);
        put_milestones(json, &page->story.milestones);
        put_list(json, "messages", &page->story.messages);
    }
    json_close_object(json);
}

void api_player(struct buf *json, const struct store_player_page *page)
{
    json_open_object(json, NULL);
    json_put_string(json, "name", page->name);
    json_put_int(json, "games", page->games);
    json_put_int(json, "wins", page->wins);
    json_put_int(json, "kills", page->kills);
    json_put_int(json, "highestFloor", page->highest_floor);
    if (page->nemesis[0]) {
        json_put_string(json, "nemesis", page->nemesis);
        json_put_int(json, "nemesisDeaths", page->nemesis_deaths);
    }
    if (page->best.id)
        fields_write_object(json, "best", &score_fields, &page->best);
    FIELDS_WRITE_LIST(json, "latest", &score_fields, &page->latest.rows);
    json_close_object(json);
}

void api_playing(struct buf *json, const struct playing *playing)
{
    json_open_object(json, NULL);
    json_put_int(json, "onlineTotal", playing->online_total);
    json_put_int(json, "runsTotal", playing->runs_total);
    FIELDS_WRITE_LIST(json, "runs", &lobby_run_fields, &playing->runs);
    json_close_object(json);
}

void api_refusal(struct buf *json, const struct store_status *status)
{
    json_open_object(json, NULL);
    json_put_string(json, "code", status->code);
    json_put_string(json, "text", status->text);
    json_close_object(json);
}
