#include "server/ssh/mailbox.h"

#include "common/base/mem.h"

static struct letter *take(struct mailbox *mailbox)
{
    uv_mutex_lock(&mailbox->mutex);
    struct letter *letter = STAILQ_FIRST(&mailbox->letters);
    if (letter)
        STAILQ_REMOVE_HEAD(&mailbox->letters, link);
    uv_mutex_unlock(&mailbox->mutex);
    return letter;
}

static void deliver_all(uv_async_t *bell)
{
    struct mailbox *mailbox = CONTAINER_OF(bell, struct mailbox, bell);
    for (struct letter *letter; (letter = take(mailbox));)
        letter->deliver(letter);
}

void mailbox_open(struct mailbox *mailbox, uv_loop_t *loop)
{
    STAILQ_INIT(&mailbox->letters);
    if (uv_mutex_init(&mailbox->mutex) != 0 ||
        uv_async_init(loop, &mailbox->bell, deliver_all) != 0)
        abort();
}

void mailbox_post(struct mailbox *mailbox, struct letter *letter,
                  void (*deliver)(struct letter *letter))
{
    letter->deliver = deliver;
    uv_mutex_lock(&mailbox->mutex);
    STAILQ_INSERT_TAIL(&mailbox->letters, letter, link);
    uv_mutex_unlock(&mailbox->mutex);
    uv_async_send(&mailbox->bell);
}

void mailbox_close(struct mailbox *mailbox, uv_close_cb closed)
{
    deliver_all(&mailbox->bell);
    uv_mutex_destroy(&mailbox->mutex);
    uv_close((uv_handle_t *)&mailbox->bell, closed);
}
