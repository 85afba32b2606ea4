/* Addresses as people write them: HOST[:PORT], with an IPv6 number in brackets. */
#pragma once

#include <sys/socket.h>

#include "common/model/limits.h"
#include "common/os/failure.h"

enum {
    ADDRESS_HOST_BYTES_MAX = 256,
    ADDRESS_TEXT_BYTES_MAX = ADDRESS_HOST_BYTES_MAX + sizeof "[]:65535",
};

struct address {
    char host[ADDRESS_HOST_BYTES_MAX]; /* A name or a number, without brackets. */
    int port;
};

/* An IPv6 number needs no brackets where no port follows. Nothing is looked up. */
bool address_parse(const char *text, int default_port, struct address *address,
                   struct failure *failure);

/* Writes HOST:PORT, and returns `text`. */
char *address_format(const struct address *address, char text[static ADDRESS_TEXT_BYTES_MAX]);

/* In numbers. An IPv4 peer of an IPv6 socket comes out as IPv4. */
struct address address_from_socket(const struct sockaddr *socket_address);
