#include "server/host/requests/session_pool.h"

#include <sys/queue.h>

#include "common/base/mem.h"
#include "common/os/log.h"
#include "server/host/requests/boards.h"
#include "server/host/requests/dispatch.h"
#include "server/host/requests/login.h"

enum { NOTICE_EVERY_MS = 5000 };

struct pool_entry {
    struct session session; /* First, so that the connection's owner is the session too. */
    struct dispatch dispatch;
    struct session_pool *pool;
    TAILQ_ENTRY(pool_entry) link;
};

struct session_pool {
    const struct services *services;
    TAILQ_HEAD(, pool_entry) open;
    uv_timer_t reminder_timer; /* It runs while writes are failing. */
};

struct session_pool *session_pool_new(const struct services *services)
{
    struct session_pool *pool = mem_alloc(1, sizeof *pool);
    pool->services = services;
    TAILQ_INIT(&pool->open);
    uv_timer_init(services->loop, &pool->reminder_timer);
    pool->reminder_timer.data = pool;
    return pool;
}

static void on_timer_closed(uv_handle_t *timer)
{
    free(timer->data);
}

void session_pool_free(struct session_pool *pool)
{
    uv_close((uv_handle_t *)&pool->reminder_timer, on_timer_closed);
}

static void on_line(void *owner, char *line, size_t size)
{
    struct pool_entry *entry = owner;
    dispatch_line(&entry->dispatch, &entry->session, line, size);
}

static void on_too_long(void *owner)
{
    struct session *session = owner;
    session_error(session, "too_long", NULL, "A line has at most 4096 bytes.");
    connection_close(session->connection);
}

static void on_no_room(void *session)
{
    static const char text[] = "The server has no room for another connection from your address "
                               "just now. Close one, or try again in a minute.";
    session_error(session, "too_many", NULL, text);
    session_dismiss(session, "too_many", true, text);
}

static void on_broke(void *owner, const char *why)
{
    const struct session *session = owner;
    if (session->account.id)
        log_info("%s's connection broke: %s", session->account.name, why);
}

static void on_closed(void *owner)
{
    struct pool_entry *entry = owner;
    login_end(&entry->session);
    TAILQ_REMOVE(&entry->pool->open, entry, link);
    dispatch_end(&entry->dispatch, &entry->session);
}

static void on_freed(void *owner)
{
    struct pool_entry *entry = owner;
    boards_forget(&entry->session);
    VEC_FREE(&entry->session.lookup.unfinished);
    free(entry);
}

void session_pool_adopt(struct session_pool *pool, struct transport *transport,
                        const struct peer_identity *peer)
{
    static const struct connection_handler handler = {.line = on_line,
                                                      .too_long = on_too_long,
                                                      .no_room = on_no_room,
                                                      .broke = on_broke,
                                                      .closed = on_closed,
                                                      .freed = on_freed};
    struct pool_entry *entry = mem_alloc(1, sizeof *entry);
    struct session *session = &entry->session;
    session->services = pool->services;
    session->connection =
        connection_open(pool->services->connections, transport, peer, &handler, session);
    if (!session->connection) {
        free(entry);
        return;
    }
    entry->pool = pool;
    TAILQ_INSERT_TAIL(&pool->open, entry, link);
    login_expect(session);
}

static void tell_everyone(struct session_pool *pool, const char *text)
{
    struct reply notice = {.type = REPLY_NOTICE, .notice = text};
    struct pool_entry *entry;
    TAILQ_FOREACH (entry, &pool->open, link)
        if (entry->session.account.id || connection_is_waiting(entry->session.connection))
            connection_reply_urgently(entry->session.connection, &notice);
}

/* The reason stays in the log, since it may name the host's files. */
static void remind(uv_timer_t *timer)
{
    tell_everyone(timer->data,
                  "The server cannot write to its disk, so play is paused. Nothing is lost, and "
                  "it goes on by itself once the host has made room.");
}

void session_pool_set_writes_failing(struct session_pool *pool, bool failing)
{
    if (failing) {
        if (!uv_is_active((uv_handle_t *)&pool->reminder_timer))
            uv_timer_start(&pool->reminder_timer, remind, 0, NOTICE_EVERY_MS);
        return;
    }
    uv_timer_stop(&pool->reminder_timer);
    tell_everyone(pool, "The server can write again, and play goes on.");
    session_pool_resume_stalled(pool);
}

void session_pool_resume_stalled(struct session_pool *pool)
{

    struct pool_entry *next = TAILQ_FIRST(&pool->open);
    for (struct pool_entry *entry; (entry = next);) {
        next = TAILQ_NEXT(entry, link);
        dispatch_resume(&entry->dispatch, &entry->session);
    }
}

void session_pool_dismiss_all(struct session_pool *pool, const struct reply *bye)
{
    for (struct pool_entry *entry; (entry = TAILQ_FIRST(&pool->open));) {
        session_reply(&entry->session, bye);
        connection_close(entry->session.connection);
    }
}
