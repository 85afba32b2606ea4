#include "client/link/one_request.h"

struct exchange {
    struct link *link; /* Null once it is over. */
    enum reply_type wanted;
    struct reply *reply;
    bool answered;
    struct failure *failure;
};

static void finish(struct exchange *exchange)
{
    link_close(exchange->link);
    exchange->link = NULL;
}

static void on_state(void *owner, enum session_state state, const char *reason)
{
    struct exchange *exchange = owner;
    if (state == SESSION_ONLINE)
        return;
    failure_set(exchange->failure, "%s", reason);
    finish(exchange);
}

static void on_reply(void *owner, struct reply *reply)
{
    struct exchange *exchange = owner;
    if (reply->type == exchange->wanted) {
        *exchange->reply = *reply;
        *reply = (struct reply){0};
        exchange->answered = true;
        finish(exchange);
    } else if (reply->type == REPLY_ERROR) {
        failure_set(exchange->failure, "%s", reply->error.text);
        finish(exchange);
    }
}

bool link_one_request(const struct link_options *options, const char *name,
                      const struct request *request, enum reply_type wanted, struct reply *reply,
                      struct failure *failure)
{
    static const struct session_handlers handlers = {.state = on_state, .reply = on_reply};
    struct link_options once = *options;
    once.no_reconnect = true;
    /* A server too old to know of that logs the player in, and answers the request instead. */
    once.link_only = request->type == REQUEST_LINK;
    once.aside = request->type == REQUEST_PASS;
    struct exchange exchange = {.wanted = wanted, .reply = reply, .failure = failure};
    exchange.link = link_open(&once, &handlers, &exchange);
    if (name)
        link_log_in(exchange.link, name);
    link_send(exchange.link, request);
    while (exchange.link)
        uv_run(net_loop(options->net), UV_RUN_ONCE);
    return exchange.answered;
}
