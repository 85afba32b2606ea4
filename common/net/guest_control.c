#include "common/net/guest_control.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* One byte, with room for a descriptor beside it. */
struct envelope {
    struct msghdr message;
    struct iovec part;
    char byte;
    _Alignas(struct cmsghdr) char rights[CMSG_SPACE(sizeof(int))];
};

static void envelope_init(struct envelope *envelope)
{
    *envelope = (struct envelope){.part = {&envelope->byte, 1},
                                  .message = {.msg_iov = &envelope->part,
                                              .msg_iovlen = 1,
                                              .msg_control = envelope->rights,
                                              .msg_controllen = sizeof envelope->rights}};
}

bool guest_control_ask(int control, enum guest_request request)
{
    return write(control, &(char){(char)request}, 1) == 1;
}

bool guest_control_send_socket(int control, int socket)
{
    struct envelope envelope;
    envelope_init(&envelope);
    struct cmsghdr *header = CMSG_FIRSTHDR(&envelope.message);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    header->cmsg_len = CMSG_LEN(sizeof socket);
    memcpy(CMSG_DATA(header), &socket, sizeof socket);
    return sendmsg(control, &envelope.message, 0) == 1;
}

int guest_control_receive_socket(int control)
{
    struct envelope envelope;
    envelope_init(&envelope);
    ssize_t got;
    while ((got = recvmsg(control, &envelope.message, 0)) < 0 && errno == EINTR)
        continue;
    const struct cmsghdr *header = got == 1 ? CMSG_FIRSTHDR(&envelope.message) : NULL;
    int socket = -1;
    if (header && header->cmsg_level == SOL_SOCKET && header->cmsg_type == SCM_RIGHTS)
        memcpy(&socket, CMSG_DATA(header), sizeof socket);
    return socket;
}
