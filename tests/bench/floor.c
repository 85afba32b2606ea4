/* mischief-floor: the least that a durable server can do for an action. It takes a line over TLS,
 * commits it as one row on a writer thread, and then answers with 250 bytes. Lines that wait
 * together share a commit. It parses nothing, and says just enough for a bot to play on. */
#include <sqlite3.h>
#include <stdio.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/base/vec.h"
#include "common/model/limits.h"
#include "common/net/identity.h"
#include "common/net/invite.h"
#include "common/net/stream.h"
#include "common/net/transports/socket.h"
#include "common/net/transports/tls.h"
#include "common/os/path.h"
#include "common/os/tcp_port.h"
#include "tests/bench/process.h"

enum { ANSWER_BYTES = 250, LINES_BEFORE_ACTS = 2 };

/* Peers last as long as the process, so that a job can outlive its stream. */
struct peer {
    struct server *server;
    struct stream *stream;
    int lines;
};

struct job {
    struct peer *peer;
    int ack;
    char line[LINE_BYTES];
};

typedef VEC(struct job) job_list;

struct server {
    struct net *net;
    int listening;
    uv_poll_t listener;
    uv_async_t committed;
    sqlite3 *database;

    uv_mutex_t mutex; /* For the two lists. */
    uv_cond_t has_work;
    job_list waiting;
    job_list done;
};

static sqlite3_stmt *prepare(sqlite3 *database, const char *sql)
{
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(database, sql, -1, &statement, NULL) != SQLITE_OK)
        bench_abort("%s", sqlite3_errmsg(database));
    return statement;
}

static void execute(sqlite3_stmt *statement)
{
    if (sqlite3_step(statement) != SQLITE_DONE)
        bench_abort("%s", sqlite3_errmsg(sqlite3_db_handle(statement)));
    sqlite3_reset(statement);
}

static void write_jobs(void *context)
{
    struct server *server = context;
    sqlite3_stmt *begin = prepare(server->database, "BEGIN IMMEDIATE");
    sqlite3_stmt *insert = prepare(server->database, "INSERT INTO journal VALUES (?)");
    sqlite3_stmt *commit = prepare(server->database, "COMMIT");
    for (job_list batch = {0};;) {
        uv_mutex_lock(&server->mutex);
        while (server->waiting.count == 0)
            uv_cond_wait(&server->has_work, &server->mutex);
        VEC_ASSIGN(&batch, &server->waiting);
        server->waiting.count = 0;
        uv_mutex_unlock(&server->mutex);

        execute(begin);
        VEC_EACH (const struct job, job, &batch) {
            sqlite3_bind_text(insert, 1, job->line, -1, SQLITE_STATIC);
            execute(insert);
        }
        execute(commit);

        uv_mutex_lock(&server->mutex);
        VEC_EACH (const struct job, job, &batch)
            *VEC_PUSH(&server->done) = *job;
        uv_mutex_unlock(&server->mutex);
        uv_async_send(&server->committed);
    }
}

static void send_answer(const struct peer *peer, int ack)
{
    char answer[ANSWER_BYTES];
    STR_FORMAT(answer, "{\"t\":\"view\",\"ack\":%d", ack);
    size_t size = strlen(answer);
    memset(answer + size, ' ', sizeof answer - size);
    answer[ANSWER_BYTES - 2] = '}';
    answer[ANSWER_BYTES - 1] = '\n';
    if (peer->stream)
        stream_send(peer->stream, answer, sizeof answer);
}

static void answer_jobs(uv_async_t *committed)
{
    struct server *server = CONTAINER_OF(committed, struct server, committed);
    uv_mutex_lock(&server->mutex);
    VEC_EACH (const struct job, job, &server->done)
        send_answer(job->peer, job->ack);
    server->done.count = 0;
    uv_mutex_unlock(&server->mutex);
}

static void on_line(void *owner, char *line, size_t size)
{
    static const char *const greetings[LINES_BEFORE_ACTS] = {
        "{\"t\":\"welcome\",\"v\":1,\"name\":\"Bot\",\"features\":[],\"run\":null}\n",
        "{\"t\":\"view\",\"full\":true,\"run\":1,\"floor\":1,\"size\":[1,1],\"ack\":0,"
        "\"you\":{\"id\":1,\"state\":\"up\"}}\n",
    };
    (void)size;
    struct peer *peer = owner;
    struct server *server = peer->server;
    if (peer->lines++ < LINES_BEFORE_ACTS) {
        stream_send(peer->stream, greetings[peer->lines - 1], strlen(greetings[peer->lines - 1]));
        return;
    }
    struct job job = {.peer = peer, .ack = peer->lines - LINES_BEFORE_ACTS};
    STR_COPY(job.line, line);
    uv_mutex_lock(&server->mutex);
    *VEC_PUSH(&server->waiting) = job;
    uv_mutex_unlock(&server->mutex);
    uv_cond_signal(&server->has_work);
}

static void on_too_long(void *owner)
{
    (void)owner;
}

static void on_ended(void *owner, enum stream_end end, const char *why)
{
    (void)end, (void)why;
    ((struct peer *)owner)->stream = NULL;
}

static void on_connection(uv_poll_t *listener, int status, int events)
{
    (void)status, (void)events;
    static const struct stream_kind kind = {.line_bytes_max = REQUEST_BYTES_MAX,
                                            .queue_bytes_max = REPLY_BYTES_MAX,
                                            .line = on_line,
                                            .too_long = on_too_long,
                                            .ended = on_ended};
    struct server *server = CONTAINER_OF(listener, struct server, listener);
    int accepted = tcp_port_accept(server->listening, &(struct sockaddr_storage){0});
    if (accepted < 0)
        return;
    struct transport *socket = socket_adopt(server->net, accepted);
    struct peer *peer = mem_alloc(1, sizeof *peer);
    peer->server = server;
    peer->stream = stream_open(server->net, tls_wrap(server->net, socket), &kind, peer);
}

static void open_database(struct server *server, const char *folder)
{
    char *path = path_join(folder, "floor.db");
    if (sqlite3_open(path, &server->database) != SQLITE_OK ||
        sqlite3_exec(server->database,
                     "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                     "CREATE TABLE journal (line TEXT)",
                     NULL, NULL, NULL) != SQLITE_OK)
        bench_abort("%s: %s", path, sqlite3_errmsg(server->database));
    free(path);
}

static void listen_on_loopback(struct server *server, uv_loop_t *loop)
{
    struct failure failure;
    struct buf identity = {0};
    if (identity_create(&identity, &failure))
        server->net = net_new_server(loop, identity.bytes, identity.size, &failure);
    if (!server->net)
        bench_abort("%s", failure.text);
    buf_free(&identity);

    struct sockaddr_in address;
    server->listening = tcp_port_open("127.0.0.1", 0);
    if (server->listening < 0 || uv_poll_init(loop, &server->listener, server->listening) ||
        uv_poll_start(&server->listener, UV_READABLE, on_connection) ||
        getsockname(server->listening, (struct sockaddr *)&address, &(socklen_t){sizeof address}))
        bench_abort("cannot listen on loopback");

    struct invite invite = {.address = address_from_socket((struct sockaddr *)&address),
                            .code.fingerprint = net_fingerprint(server->net)};
    char text[INVITE_TEXT_BYTES_MAX];
    printf("invite: %s\nlistening on port %d\n", invite_format(&invite, text), invite.address.port);
    fflush(stdout);
}

/* It is started like the real server, and heeds only the folder. */
int main(int argc, char **argv)
{
    if (argc < 3 || !str_equal(argv[1], "--state"))
        bench_abort("mischief-floor is for the benchmark to start: run tests/bench/run");
    struct server server = {0};
    uv_loop_t *loop = uv_default_loop();
    uv_thread_t writer;
    open_database(&server, argv[2]);
    if (uv_mutex_init(&server.mutex) || uv_cond_init(&server.has_work) ||
        uv_async_init(loop, &server.committed, answer_jobs) ||
        uv_thread_create(&writer, write_jobs, &server))
        bench_abort("cannot start the writer");
    listen_on_loopback(&server, loop);
    return uv_run(loop, UV_RUN_DEFAULT);
}
