#include "server/web/site.h"

#include "common/base/embedded.h"
#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/proto/reply.h"
#include "server/web/api.h"
#include "server/web/pages/pages.h"
#include "server/web/query_string.h"

#define TYPE_HTML "text/html; charset=utf-8"
#define TYPE_JSON "application/json"

extern const struct embedded_file web_files[];

/* One visit to a route. */
struct visit {
    const struct site *site;
    const struct page_request *request;
    const char *rest; /* Of the path, after the route's own. */
    struct response *response;
};

static const struct store_status no_such_page = {"not_found", "There is no such page."};

static struct store_status serve_board(const struct visit *visit)
{
    struct score_query query;
    struct score_page page = {0};
    struct store_status status = query_string_read(&visit->request->arguments, &query);
    if (!status.code)
        status = store_read_scores(visit->site->reader, &query, &page);
    if (!status.code && visit->response->is_api)
        reply_write_score_page(&visit->response->body, &page);
    else if (!status.code)
        page_board(&visit->response->body, visit->site, &query, &page);
    VEC_FREE(&page.rows);
    return status;
}

static struct store_status serve_player(const struct visit *visit)
{
    struct store_player_page page = {0};
    struct store_status status = store_read_player(visit->site->reader, visit->rest, &page);
    if (!status.code && visit->response->is_api)
        api_player(&visit->response->body, &page);
    else if (!status.code)
        page_player(&visit->response->body, visit->site, &page);
    VEC_FREE(&page.latest.rows);
    return status;
}

static struct store_status serve_story(const struct visit *visit)
{
    uint64_t id;
    if (!str_to_u64(visit->rest, &id) || id > INT64_MAX)
        return no_such_page;
    struct store_story_page page = {0};
    struct store_status status = store_read_story(visit->site->reader, (int64_t)id, &page);
    if (!status.code && visit->response->is_api)
        api_story(&visit->response->body, &page);
    else if (!status.code)
        page_story(&visit->response->body, visit->site, &page);
    store_story_free(&page.story);
    return status;
}

static struct store_status serve_playing(const struct visit *visit)
{
    static const struct store_status uninvited = {
        "need_invite", "Who is playing shows only to those with the invite. Add ?invite=CODE, or "
                       "send the header Authorization: Bearer CODE."};
    if (!visit->site->audience.sees_players)
        return uninvited;
    api_playing(&visit->response->body, &visit->site->playing);
    return (struct store_status){0};
}

/* Healthy means that the database answers too. */
static struct store_status serve_health(const struct visit *visit)
{
    struct score_page page = {0};
    struct store_status status =
        store_read_scores(visit->site->reader, &(struct score_query){.limit = 1}, &page);
    VEC_FREE(&page.rows);
    buf_add_text(&visit->response->body, "ok\n");
    return status;
}

static struct store_status serve_file(const struct visit *visit)
{
    for (const struct embedded_file *file = web_files; file->name; file++) {
        if (str_equal(file->name, visit->request->path + 1)) {
            buf_add(&visit->response->body, file->bytes, file->size);
            visit->response->is_static = true;
            return (struct store_status){0};
        }
    }
    return no_such_page;
}

static const struct route {
    const char *path;
    bool is_prefix;
    const char *type;
    struct store_status (*serve)(const struct visit *visit);
} routes[] = {
    {"/", false, TYPE_HTML, serve_board},
    {"/scores", false, TYPE_HTML, serve_board},
    {"/players/", true, TYPE_HTML, serve_player},
    {"/scores/", true, TYPE_HTML, serve_story},
    {"/api/scores", false, TYPE_JSON, serve_board},
    {"/api/scores/", true, TYPE_JSON, serve_story},
    {"/api/players/", true, TYPE_JSON, serve_player},
    {"/api/playing", false, TYPE_JSON, serve_playing},
    {"/healthz", false, "text/plain; charset=utf-8", serve_health},
    {"/style.css", false, "text/css; charset=utf-8", serve_file},
    {"/mouse.svg", false, "image/svg+xml", serve_file},
    {"/robots.txt", false, "text/plain; charset=utf-8", serve_file},
};

static bool is_api(const char *path)
{
    return strncmp(path, "/api/", strlen("/api/")) == 0;
}

void site_answer(const struct site *site, const struct page_request *request,
                 struct response *response)
{
    struct store_status status = no_such_page;
    for (const struct route *route = routes; route < routes + COUNT_OF(routes); route++) {
        size_t size = strlen(route->path);
        if (strncmp(request->path, route->path, size) != 0 ||
            (request->path[size] && !route->is_prefix))
            continue;
        response->code = HTTP_OK;
        response->type = route->type;
        response->is_api = is_api(request->path);
        status = route->serve(&(struct visit){site, request, request->path + size, response});
        break;
    }
    if (status.code)
        site_refuse(site, request->path, &status, response);
}

void site_refuse(const struct site *site, const char *path, const struct store_status *status,
                 struct response *response)
{
    static const struct {
        const char *code;
        enum http_code http;
        const char *title;
    } refusals[] = {
        {"unavailable", HTTP_UNAVAILABLE, "Gnawed cables"},
        {"bad_query", HTTP_BAD_REQUEST, "That does not compute"},
        {"need_invite", HTTP_UNAUTHORIZED, "By invitation"},
        {"not_found", HTTP_NOT_FOUND, "Only a mouse hole"},
        {"bad_method", HTTP_BAD_METHOD, "Look, but do not touch"},
        {"too_fast", HTTP_TOO_MANY, "Not so fast"},
    };
    size_t row = COUNT_OF(refusals) - 1;
    while (row > 0 && !str_equal(refusals[row].code, status->code))
        row--;

    buf_free(&response->body);
    *response = (struct response){.code = refusals[row].http, .is_api = is_api(path)};
    response->type = response->is_api ? TYPE_JSON : TYPE_HTML;
    if (response->is_api)
        api_refusal(&response->body, status);
    else
        page_refusal(&response->body, site, refusals[row].title, status->text);
}
