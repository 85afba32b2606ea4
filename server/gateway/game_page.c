#include "server/gateway/game_page.h"

#include "common/base/str.h"

#define FILES_PATH "/client/"
#define POLICY                                                                                     \
    "content-security-policy: default-src 'none'; style-src 'self'; img-src 'self'; "              \
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "

enum { NAME_BYTES_MAX = 128, NONCE_BYTES = 16 };

bool game_page_exists(const struct assets *assets)
{
    return assets_count(assets) > 0;
}

bool game_page_is_meant(const struct http_request *request)
{
    return (str_equal(request->method, "GET") || str_equal(request->method, "HEAD")) &&
           (http_request_is_for(request, "/") ||
            strncmp(request->target, FILES_PATH, strlen(FILES_PATH)) == 0);
}

static const struct asset *find(struct assets *assets, const struct http_request *request)
{
    char name[NAME_BYTES_MAX] = "index.html";
    if (!http_request_is_for(request, "/"))
        STR_FORMAT(name, "%.*s", (int)(request->path_length - strlen(FILES_PATH)),
                   request->target + strlen(FILES_PATH));
    return assets_find(assets, name);
}

static void add_policy(struct buf *fields, const struct origin *origin)
{
    buf_add_text(fields, POLICY "script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'");
    /* To Safari before 15.4, 'self' is no WebSocket. A policy cannot name an IPv6 number. */
    char text[ORIGIN_TEXT_BYTES_MAX];
    if (*origin->address.host && !strchr(origin->address.host, ':'))
        buf_format(fields, " ws%s", origin_format(origin, text) + strlen("http"));
    buf_add_text(fields, "\r\n");
}

void game_page_serve(struct assets *assets, struct visit *visit, const struct http_request *request)
{
    const struct asset *asset = find(assets, request);
    if (!asset) {
        visit_refuse(visit, "404 Not Found", "There is no such file. Reload the page.");
        return;
    }
    /* A browser asks each time whether its copy holds, so an upgrade never meets a stale file. */
    struct buf fields = {0};
    buf_format(&fields, "cache-control: no-cache\r\netag: %s\r\nvary: accept-encoding\r\n",
               asset->tag);
    if (strstr(asset->type, "html"))
        add_policy(&fields, &request->origin);
    struct http_response response = {.status = "200 OK",
                                     .type = asset->type,
                                     .body = asset->file->bytes,
                                     .size = asset->file->size};
    if (http_head_lists(&request->head, "if-none-match", asset->tag)) {
        response = (struct http_response){.status = "304 Not Modified"};
    } else if (http_head_lists(&request->head, "accept-encoding", "gzip")) {
        buf_add_text(&fields, "content-encoding: gzip\r\n");
        response.body = asset->gzipped.bytes;
        response.size = asset->gzipped.size;
    }
    response.fields = fields.bytes;
    visit_respond(visit, &response);
    buf_free(&fields);
}

void game_page_refuse_plain(struct visit *visit, const struct http_request *request,
                            const struct origin *link)
{
    /* The host's own link is the one that its certificate or its proxy is for. */
    bool has_host = *request->origin.address.host;
    struct origin secure = link->secure || !has_host ? *link : request->origin;
    secure.secure = true;
    char text[ORIGIN_TEXT_BYTES_MAX];
    origin_format(&secure, text);
    uint8_t random[NONCE_BYTES];
    char nonce[2 * NONCE_BYTES + 1];
    crypto_random(random, sizeof random);
    crypto_to_hex(random, sizeof random, nonce);

    /* An address holds nothing to escape. Only the browser knows the code, so a script adds it. */
    struct buf body = {0};
    buf_format(&body,
               "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
               "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
               "<title>Use HTTPS to play</title>\n<link rel=\"icon\" href=\"/mouse.svg\">\n"
               "<link rel=\"stylesheet\" href=\"/style.css\">\n"
               "<main><section class=\"card empty\"><h1>Use HTTPS to play</h1>\n"
               "<p>Over the internet, plain HTTP would show your invite and your key to anyone on "
               "the way, so play at <a href=\"%s/\">%s/</a> instead.</p>\n"
               "<p>If your browser warns of the certificate there, ask the host whether to expect "
               "that.</p></section></main>\n"
               "<script nonce=\"%s\">document.links[0].hash = location.hash;</script>\n</html>\n",
               text, text, nonce);
    struct buf fields = {0};
    buf_format(&fields, "cache-control: no-store\r\n" POLICY "script-src 'nonce-%s'\r\n", nonce);
    visit_respond(visit, &(struct http_response){.status = "403 Forbidden",
                                                 .type = "text/html; charset=utf-8",
                                                 .fields = fields.bytes,
                                                 .body = body.bytes,
                                                 .size = body.size});
    buf_free(&fields);
    buf_free(&body);
}
