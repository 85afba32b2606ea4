#include "client/link/ask.h"

struct asking {
    struct link *link; /* Null once it is over. */
    enum reply_type wanted;
    struct reply *reply;
    bool answered;
    struct failure *failure;
};

static void finish(struct asking *asking)
{
    link_close(asking->link);
    asking->link = NULL;
}

static void on_state(void *owner, enum link_state state, const char *reason)
{
    struct asking *asking = owner;
    if (state == LINK_ONLINE)
        return;
    failure_set(asking->failure, "%s", reason);
    finish(asking);
}

static void on_reply(void *owner, struct reply *reply)
{
    struct asking *asking = owner;
    if (reply->type == asking->wanted) {
        *asking->reply = *reply;
        *reply = (struct reply){0};
        asking->answered = true;
        finish(asking);
    } else if (reply->type == REPLY_ERROR) {
        failure_set(asking->failure, "%s", reply->error.text);
        finish(asking);
    }
}

bool link_ask(const struct link_options *options, const char *name, const struct request *request,
              enum reply_type wanted, struct reply *reply, struct failure *failure)
{
    static const struct link_handlers handlers = {.state = on_state, .reply = on_reply};
    struct link_options once = *options;
    once.no_reconnect = true;
    /* A server too old to know of that logs the player in, and answers the request instead. */
    once.link_only = request->type == REQUEST_LINK;
    struct asking asking = {.wanted = wanted, .reply = reply, .failure = failure};
    asking.link = link_open(&once, &handlers, &asking);
    if (name)
        link_log_in(asking.link, name);
    link_send(asking.link, request);
    while (asking.link)
        uv_run(net_loop(options->net), UV_RUN_ONCE);
    return asking.answered;
}
