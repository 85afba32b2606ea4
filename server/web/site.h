/* What the site answers, apart from how requests arrive. Private to the web. */
#pragma once

#include "common/model/lobby.h"
#include "server/store/scores/read.h"

enum http_code {
    HTTP_OK = 200,
    HTTP_NO_CONTENT = 204,
    HTTP_BAD_REQUEST = 400,
    HTTP_UNAUTHORIZED = 401,
    HTTP_NOT_FOUND = 404,
    HTTP_BAD_METHOD = 405,
    HTTP_TOO_MANY = 429,
    HTTP_UNAVAILABLE = 503,
};

/* Who is playing now, without the private runs. */
struct playing {
    int online_total;
    int runs_total; /* More than are listed, on a busy server. */
    VEC(struct lobby_run) runs;
};

/* Whom a page is for, which depends on the port that they asked on. */
struct audience {
    const char *board_path; /* Static. */
    bool sees_players;
    bool has_game; /* `/` is the game. */
};

struct site {
    struct store_reader *reader;
    char name[LINE_BYTES];
    struct playing playing;
    struct audience audience; /* Of the request in hand. */
};

/* Percent-decoded, and otherwise just as it came. */
struct page_request {
    const char *path;
    struct buf arguments; /* Each is "name=value" and a NUL. */
};

struct response {
    enum http_code code;
    const char *type; /* Static. */
    bool is_api;      /* Other sites' scripts may read it. */
    bool is_static;   /* Browsers may keep it for a while. */
    bool has_form;    /* Back must load it afresh. */
    struct buf body;
};

extern const struct store_status site_broken_link;

/* Each fills a zeroed response. A refusal is JSON under /api/, and a page elsewhere. */
void site_answer(const struct site *site, const struct page_request *request,
                 struct response *response);
void site_refuse(const struct site *site, const char *path, const struct store_status *status,
                 struct response *response);
