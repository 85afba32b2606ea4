#include "server/host/requests/play.h"

#include <inttypes.h>

#include "server/host/connections/output.h"
#include "server/host/runs/views.h"

void play_handle_act(struct connection *connection)
{
    const struct request_act *act = &connection->request.act;
    int64_t last = run_character(connection->run, connection->member).seq;
    if (act->seq < 1 || act->seq > last + 1) {
        output_refuse(connection, "bad_seq", "The next seq is %" PRId64 ", not %" PRId64 ".",
                      last + 1, act->seq);
    } else if (act->seq <= last) {
        views_send_ack(connection, act->seq);
    } else {
        struct input input = {
            .kind = INPUT_ACT, .account = connection->account.id, .command = act->command};
        run_apply(connection->run, &input);
        connection->host->action_count++;
    }
}

void play_handle_sync(struct connection *connection)
{
    views_send_full(connection, false);
}

void play_handle_look(struct connection *connection)
{
    struct look_query query = connection->request.look;
    struct reply reply = {.type = REPLY_LOOK, .look = {0}};
    if (sim_look(connection->run->world, connection->member->character.account, query, &reply.look))
        output_reply(connection, &reply);
    else if (query.item)
        output_refuse(connection, "not_found", "Your pack has no item %d.", query.item);
    else
        output_refuse(connection, "not_found", "That cell is off the map.");
}
