#include "server/sharing/tunnel/announcement.h"

#include "common/base/str.h"
#include "common/net/origin.h"

#define SCHEME "https://"

static bool is_among(char byte, const char *bytes)
{
    return byte && strchr(bytes, byte);
}

/* Spaces, colour codes, the lines of a box, quotes and brackets all end an address. */
static bool ends_address(char byte)
{
    return (unsigned char)byte <= ' ' || (unsigned char)byte > '~' ||
           is_among(byte, "\"'`<>(){}|\\,;");
}

/* `start` is just after the scheme. */
static bool read_address(const char *start, const char *end, struct address *address)
{
    size_t length = 0;
    while (start + length < end && length < ADDRESS_TEXT_BYTES_MAX && !ends_address(start[length]))
        length++;
    if (length == 0 || length == ADDRESS_TEXT_BYTES_MAX)
        return false;
    /* The sentence's own punctuation. The bracket of an IPv6 number is not that. */
    const char *marks = *start == '[' ? ".:!?*" : ".:!?*]";
    while (length && is_among(start[length - 1], marks))
        length--;
    if (length && start[length - 1] == '/')
        length--;

    char text[ADDRESS_TEXT_BYTES_MAX];
    STR_FORMAT(text, "%.*s", (int)length, start);
    return address_parse(text, HTTPS_PORT, address, NULL);
}

bool announcement_find(const char *line, size_t size, struct address *address)
{
    const size_t scheme_length = strlen(SCHEME);
    for (size_t at = 0; at + scheme_length <= size; at++) {
        if (memcmp(line + at, SCHEME, scheme_length) != 0)
            continue;
        /* One that stands inside another's path or query, as in ?next=https://..., is part of it.
         */
        at += scheme_length;
        if (read_address(line + at, line + size, address))
            return true;
        while (at < size && !ends_address(line[at]))
            at++;
    }
    return false;
}
