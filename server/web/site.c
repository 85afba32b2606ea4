#include "server/web/site.h"

#include "common/base/embedded.h"
#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/proto/reply.h"
#include "common/text/utf8.h"
#include "server/web/api.h"
#include "server/web/pages/pages.h"
#include "server/web/query_string.h"

#define TYPE_HTML "text/html; charset=utf-8"
#define TYPE_JSON "application/json"
#define TITLE_NOT_FOUND "Only a mouse hole"

extern const struct embedded_file web_files[];

/* One visit to a route. */
struct visit {
    const struct site *site;
    const struct page_request *request;
    const char *rest; /* Of the path, after the route's own. */
    struct response *response;
};

static const struct store_status no_such_page = {"not_found", "There is no such page."};

const struct store_status site_broken_link = {
    "bad_query", "This link is cut short, or garbled. Copy the whole of it again."};

static struct store_status read_query(const struct visit *visit, struct score_query *query)
{
    const struct buf *arguments = &visit->request->arguments;
    if (utf8_valid_size(buf_text(arguments), arguments->size) < arguments->size)
        return site_broken_link;
    return query_string_read(arguments, query);
}

/* Where a query names no season, a page opens on the current one, and the API answers for all. */
static struct store_status show_board(const struct visit *visit, struct score_query *query,
                                      struct score_page *page)
{
    struct store_reader *reader = visit->site->reader;
    query->choices = false;
    score_query_open(query, &page->choices);
    struct store_status status = store_read_choices(reader, query, &page->choices);
    /* Only the choices say which campaign to open on. */
    score_query_open(query, &page->choices);
    struct buf names = {0};
    if (!status.code)
        status = store_read_scores(reader, query, page);
    if (!status.code && query->search[0])
        status = store_read_names(reader, query->search, &names);
    if (!status.code)
        page_board(&visit->response->body, visit->site, query, page, &names);
    buf_free(&names);
    return status;
}

static struct store_status serve_board(const struct visit *visit)
{
    struct score_query query;
    struct store_status status = read_query(visit, &query);
    if (status.code)
        return status;
    struct score_page page = {0};
    if (visit->response->is_api) {
        status = store_read_scores(visit->site->reader, &query, &page);
        reply_write_score_page(&visit->response->body, &page);
    } else {
        visit->response->has_form = true;
        status = show_board(visit, &query, &page);
    }
    score_page_free(&page);
    return status;
}

/* For the names of kits and campaigns. */
static struct store_status read_choices(const struct visit *visit, struct score_choices *choices)
{
    return store_read_choices(visit->site->reader, &(struct score_query){0}, choices);
}

static void show_no_player(const struct visit *visit, const struct store_status *status)
{
    struct buf names = {0};
    store_read_names(visit->site->reader, visit->rest, &names);
    visit->response->code = HTTP_NOT_FOUND;
    page_refusal(&visit->response->body, visit->site, TITLE_NOT_FOUND, status->text, &names);
    buf_free(&names);
}

static struct store_status serve_player(const struct visit *visit)
{
    struct score_query query;
    struct store_status status = read_query(visit, &query);
    if (status.code)
        return status;
    struct store_player_page page = {0};
    status = store_read_player(visit->site->reader, visit->rest, query.limit, query.offset, &page);
    if (visit->response->is_api) {
        api_player(&visit->response->body, &page);
    } else if (!status.code) {
        status = read_choices(visit, &page.latest.choices);
        page_player(&visit->response->body, visit->site, &query, &page);
    } else if (str_equal(status.code, no_such_page.code)) {
        show_no_player(visit, &status);
        status.code = NULL;
    }
    score_page_free(&page.latest);
    return status;
}

static struct store_status serve_story(const struct visit *visit)
{
    uint64_t id;
    if (!str_to_u64(visit->rest, &id) || id > INT64_MAX)
        return no_such_page;
    struct store_story_page page = {0};
    struct score_choices choices = {0};
    struct store_status status = store_read_story(visit->site->reader, (int64_t)id, &page);
    if (!status.code && visit->response->is_api) {
        api_story(&visit->response->body, &page);
    } else if (!status.code) {
        status = read_choices(visit, &choices);
        page_story(&visit->response->body, visit->site, &page, &choices);
    }
    score_choices_free(&choices);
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
    score_page_free(&page);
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
        {"not_found", HTTP_NOT_FOUND, TITLE_NOT_FOUND},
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
        page_refusal(&response->body, site, refusals[row].title, status->text, &(struct buf){0});
}
