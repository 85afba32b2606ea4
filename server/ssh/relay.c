#include "server/ssh/relay.h"

#include <libssh/server.h>

enum { KEYS_BYTES_MAX = 16 << 10, QUEUED_BYTES_MAX = 32 << 10 };

/* All is taken, since libssh would keep the rest without limit. */
static int on_data(ssh_session session, ssh_channel channel, void *bytes, uint32_t size,
                   int is_stderr, void *context)
{
    (void)session;
    (void)channel;
    struct relay *relay = context;
    size_t room = is_stderr ? 0 : KEYS_BYTES_MAX - relay->keys.size;
    buf_add(&relay->keys, bytes, size < room ? size : room);
    return (int)size;
}

void relay_init(struct relay *relay, ssh_session session)
{
    *relay = (struct relay){.callbacks = {.userdata = relay, .channel_data_function = on_data}};
    ssh_callbacks_init(&relay->callbacks);
    ssh_set_counters(session, &relay->traffic, NULL);
}

void relay_attach(struct relay *relay, ssh_channel channel)
{
    relay->channel = channel;
    ssh_set_channel_callbacks(channel, &relay->callbacks);
}

void relay_free(struct relay *relay)
{
    buf_free(&relay->keys);
    buf_free(&relay->output);
}

/* The channel's window is no bound, since a client can grant gigabytes and read nothing. */
bool relay_has_room(struct relay *relay)
{
    uint64_t gone = relay->traffic.out_bytes - relay->sent_bytes;
    relay->sent_bytes = relay->traffic.out_bytes;
    relay->queued_bytes -= gone < relay->queued_bytes ? (size_t)gone : relay->queued_bytes;
    return relay->queued_bytes < QUEUED_BYTES_MAX && ssh_channel_window_size(relay->channel) > 0;
}

void relay_send(struct relay *relay)
{
    if (!relay->output.size || !relay_has_room(relay))
        return;
    size_t window = ssh_channel_window_size(relay->channel);
    size_t size = relay->output.size < window ? relay->output.size : window;
    int taken = ssh_channel_write(relay->channel, relay->output.bytes, (uint32_t)size);
    if (taken > 0) {
        relay->queued_bytes += (size_t)taken;
        buf_drop_front(&relay->output, (size_t)taken);
    }
}
