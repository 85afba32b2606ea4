#include "server/host/sessions/online.h"

#include "common/base/id_map.h"
#include "common/base/mem.h"
#include "server/host/sessions/broadcast.h"

enum { ANNOUNCEMENTS_KEPT = 8 };

struct online_entry {
    struct session *session;
    struct subscriber subscriber; /* From its welcome on. */
    TAILQ_ENTRY(online_entry) link;
};

struct online {
    TAILQ_HEAD(, online_entry) entries; /* Newest first. */
    struct id_map by_account;           /* Of sessions. */
    struct broadcast broadcast;
    char *announcements[ANNOUNCEMENTS_KEPT];
};

static void tell(struct broadcast *broadcast, struct subscriber *subscriber)
{
    const struct online *online = CONTAINER_OF(broadcast, struct online, broadcast);
    struct session *session = CONTAINER_OF(subscriber, struct online_entry, subscriber)->session;
    uint64_t missed = broadcast->changes - subscriber->heard;
    for (uint64_t back = missed < ANNOUNCEMENTS_KEPT ? missed : ANNOUNCEMENTS_KEPT; back > 0;
         back--)
        session_notice(session, "%s",
                       online->announcements[(broadcast->changes - back) % ANNOUNCEMENTS_KEPT]);
}

struct online *online_new(uv_loop_t *loop)
{
    static const struct broadcast_kind kind = {.turn_size = 32, .rest_us = 2000, .serve = tell};
    struct online *online = mem_alloc(1, sizeof *online);
    TAILQ_INIT(&online->entries);
    broadcast_init(&online->broadcast, loop, &kind);
    return online;
}

static void on_timer_closed(uv_handle_t *timer)
{
    struct online *online = CONTAINER_OF(timer, struct online, broadcast.timer);
    for (size_t i = 0; i < ANNOUNCEMENTS_KEPT; i++)
        free(online->announcements[i]);
    id_map_free(&online->by_account);
    free(online);
}

void online_free(struct online *online)
{
    uv_close((uv_handle_t *)&online->broadcast.timer, on_timer_closed);
}

void online_add(struct session *session)
{
    struct online *online = session->services->online;
    struct online_entry *entry = mem_alloc(1, sizeof *entry);
    entry->session = session;
    session->online_entry = entry;
    TAILQ_INSERT_HEAD(&online->entries, entry, link);
    id_map_add(&online->by_account, session->account.id, session);
}

void online_remove(struct session *session)
{
    struct online *online = session->services->online;
    struct online_entry *entry = session->online_entry;
    broadcast_unsubscribe(&online->broadcast, &entry->subscriber);
    TAILQ_REMOVE(&online->entries, entry, link);
    id_map_remove(&online->by_account, session->account.id);
    free(entry);
    session->online_entry = NULL;
}

void online_set_welcomed(struct session *session)
{
    broadcast_subscribe(&session->services->online->broadcast, &session->online_entry->subscriber);
}

bool online_is_welcomed(const struct session *session)
{
    return session->online_entry->subscriber.joined;
}

size_t online_count(const struct online *online)
{
    return online->by_account.count;
}

struct session *online_find(const struct online *online, int64_t account)
{
    return id_map_get(&online->by_account, account);
}

struct session *online_newest(const struct online *online)
{
    const struct online_entry *entry = TAILQ_FIRST(&online->entries);
    return entry ? entry->session : NULL;
}

struct session *online_next(const struct session *session)
{
    const struct online_entry *entry = TAILQ_NEXT(session->online_entry, link);
    return entry ? entry->session : NULL;
}

void online_announce(struct online *online, struct buf *text)
{
    char **slot = &online->announcements[online->broadcast.changes % ANNOUNCEMENTS_KEPT];
    free(*slot);
    *slot = buf_take(text);
    broadcast_changed(&online->broadcast);
}
