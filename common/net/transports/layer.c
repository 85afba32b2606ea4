#include "common/net/transports/layer.h"

#include "common/base/mem.h"

static struct layer *layer_of(const struct transport *transport)
{
    return CONTAINER_OF(transport, struct layer, transport);
}

static void layer_free(struct net_task *task)
{
    struct layer *layer = CONTAINER_OF(task, struct layer, freeing);
    layer->clear(layer);
    net_release(layer->net);
    free(layer);
}

void layer_init(struct layer *layer, struct net *net, struct transport *lower,
                const struct transport_ops *ops, void (*clear)(struct layer *layer))
{
    *layer = (struct layer){.transport.ops = ops,
                            .lower = lower,
                            .net = net_retain(net),
                            .clear = clear,
                            .freeing.run = layer_free};
}

void layer_release(struct layer *layer)
{
    layer->state = LAYER_RELEASED;
    net_defer(layer->net, &layer->freeing);
}

void layer_set_reading(struct transport *transport, bool reading)
{
    struct transport *lower = layer_of(transport)->lower;
    lower->ops->set_reading(lower, reading);
}

void layer_write(struct transport *transport, const char *bytes, size_t size)
{
    struct transport *lower = layer_of(transport)->lower;
    lower->ops->write(lower, bytes, size);
}

bool layer_is_backed_up(const struct transport *transport)
{
    const struct transport *lower = layer_of(transport)->lower;
    return lower->ops->is_backed_up(lower);
}

void layer_close(struct transport *transport)
{
    struct layer *layer = layer_of(transport);
    layer_release(layer);
    layer->lower->ops->close(layer->lower);
}

void layer_abort(struct transport *transport)
{
    struct layer *layer = layer_of(transport);
    layer_release(layer);
    layer->lower->ops->abort(layer->lower);
}

static bool can_write(const struct layer *layer)
{
    return layer->state == LAYER_OPEN || layer->state == LAYER_INPUT_ENDED;
}

void layer_end_input(void *user, const char *why)
{
    struct layer *layer = user;
    if (layer->state != LAYER_OPEN)
        return;
    layer->state = LAYER_INPUT_ENDED;
    layer->transport.handler->input_ended(layer->transport.user, why);
}

void layer_on_drained(void *user)
{
    struct layer *layer = user;
    if (can_write(layer))
        layer->transport.handler->drained(layer->transport.user);
}

void layer_on_write_refused(void *user, const char *why)
{
    struct layer *layer = user;
    if (can_write(layer))
        layer->transport.handler->write_refused(layer->transport.user, why);
    else
        layer_fail(layer, STREAM_BROKEN, why);
}

void layer_fail(void *user, enum stream_end end, const char *why)
{
    struct layer *layer = user;
    if (layer->state == LAYER_FAILED || layer->state == LAYER_RELEASED)
        return;
    layer->state = LAYER_FAILED;
    layer->transport.handler->failed(layer->transport.user, end, why);
}
