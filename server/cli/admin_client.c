#include "server/cli/admin_client.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/log.h"
#include "common/text/json_field.h"
#include "common/text/json_writer.h"
#include "server/host/admin/wire.h"

/* An import of the largest file takes seconds. */
enum { PATIENCE_S = 100, READ_BYTES = 4096 };

static bool send_all(int socket, const struct buf *bytes)
{
    for (size_t sent = 0; sent < bytes->size;) {
        ssize_t size = send(socket, bytes->bytes + sent, bytes->size - sent, MSG_NOSIGNAL);
        if (size < 0)
            return false;
        sent += (size_t)size;
    }
    return true;
}

static bool send_request(int socket, const struct admin_request *request)
{
    struct buf header = {0};
    json_open_object(&header, NULL);
    json_put_int(&header, "v", ADMIN_WIRE_VERSION);
    json_put_string(&header, "do", request->command);
    json_open_array(&header, "words");
    for (size_t i = 0; i < COUNT_OF(request->words) && request->words[i]; i++)
        json_put_string(&header, NULL, request->words[i]);
    json_close_array(&header);
    json_put_bool(&header, "flag", request->flag);
    json_put_int(&header, "form", request->form);
    json_put_int(&header, "seconds", request->seconds);
    json_close_object(&header);
    buf_add_char(&header, '\n');
    bool is_sent = send_all(socket, &header) &&
                   (!request->payload || send_all(socket, request->payload)) &&
                   shutdown(socket, SHUT_WR) == 0;
    buf_free(&header);
    return is_sent;
}

static struct json_node *receive_answer(int socket)
{
    struct buf bytes = {0};
    for (ssize_t size; (size = read(socket, buf_reserve(&bytes, READ_BYTES), READ_BYTES)) > 0;)
        buf_resize(&bytes, bytes.size + (size_t)size);
    struct json_node *answer = json_parse(bytes.bytes, bytes.size, JSON_WIRE_DEPTH_MAX, NULL);
    buf_free(&bytes);
    return answer;
}

/* A failure is one line, so any that come before the last are details, and are printed here. */
static void take_refusal(const char *text, struct failure *failure)
{
    char *lines = str_clone(text);
    char *line = lines;
    for (char *feed; (feed = strchr(line, '\n')); line = feed + 1) {
        *feed = '\0';
        struct buf shown = {0};
        log_escape(&shown, line);
        fprintf(stderr, "%s\n", buf_text(&shown));
        buf_free(&shown);
    }
    failure_set(failure, "%s", line);
    free(lines);
}

enum admin_result admin_client_ask(const char *folder, const struct admin_request *request,
                                   struct failure *failure)
{
    int socket = admin_wire_connect(folder);
    if (socket < 0 && (errno == ENOENT || errno == ECONNREFUSED)) {
        failure_set(failure,
                    "no server is running on %s; start one, or name its folder with --state",
                    folder);
        return ADMIN_NO_SERVER;
    }
    if (socket < 0) {
        failure_set(failure, "cannot reach the server in %s: %s; run this as the server's user",
                    folder, strerror(errno));
        return ADMIN_FAILED;
    }
    struct timeval patience = {.tv_sec = PATIENCE_S};
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    struct json_node *answer = send_request(socket, request) ? receive_answer(socket) : NULL;
    close(socket);

    const char *text = json_text(json_get(answer, "text"));
    bool is_done = text && json_is(json_get(answer, "ok"), JSON_TRUE);
    const char *remark = json_text(json_get(answer, "remark"));
    if (remark)
        fprintf(stderr, "%s\n", remark);
    if (is_done)
        puts(text);
    else
        take_refusal(text ? text : "the server gave no answer; see its log", failure);
    json_free(answer);
    return is_done ? ADMIN_DONE : ADMIN_FAILED;
}
