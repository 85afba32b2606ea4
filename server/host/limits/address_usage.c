#include "server/host/limits/address_usage.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>

#include "common/base/mem.h"
#include "common/net/crypto.h"

enum { NETWORK_BYTES = 8 };

void visitors_init(struct visitors *visitors)
{
    *visitors = (struct visitors){0};
    TAILQ_INIT(&visitors->absent);
    crypto_random(&visitors->salt, sizeof visitors->salt);
}

/* Salted, so that nobody can choose addresses that crowd the table or share a count. */
static int64_t key_of(const struct visitors *visitors, const struct address *peer)
{
    struct {
        uint64_t salt;
        uint8_t bytes[sizeof(struct in6_addr)];
    } source = {.salt = visitors->salt};
    if (inet_pton(AF_INET6, peer->host, source.bytes) == 1)
        memset(source.bytes + NETWORK_BYTES, 0, sizeof source.bytes - NETWORK_BYTES);
    else
        inet_pton(AF_INET, peer->host, source.bytes + NETWORK_BYTES);

    struct digest digest = crypto_digest(&source, sizeof source);
    int64_t key;
    memcpy(&key, digest.bytes, sizeof key);
    return key;
}

static bool is_rested(const struct visitor *visitor, uint64_t now_ms)
{
    return bucket_is_full(&visitor->new_names, now_ms) &&
           bucket_is_full(&visitor->new_characters, now_ms);
}

static void forget_absent(struct visitors *visitors, bool all, uint64_t now_ms)
{
    struct visitor *visitor = TAILQ_FIRST(&visitors->absent);
    while (visitor && (all || is_rested(visitor, now_ms))) {
        struct visitor *next = TAILQ_NEXT(visitor, absent_link);
        TAILQ_REMOVE(&visitors->absent, visitor, absent_link);
        table_remove(&visitors->by_key, visitor->key);
        free(visitor);
        visitor = next;
    }
}

void visitors_free(struct visitors *visitors)
{
    forget_absent(visitors, true, 0);
    table_free(&visitors->by_key);
}

struct visitor *visitor_arrive(struct visitors *visitors, const struct address *peer,
                               uint64_t now_ms)
{
    forget_absent(visitors, false, now_ms);
    int64_t key = key_of(visitors, peer);
    struct visitor *visitor = table_get(&visitors->by_key, key);
    if (!visitor) {
        visitor = mem_alloc(1, sizeof *visitor);
        visitor->key = key;
        table_add(&visitors->by_key, key, visitor);
    } else if (visitor->connection_count == 0) {
        TAILQ_REMOVE(&visitors->absent, visitor, absent_link);
    }
    visitor->connection_count++;
    return visitor;
}

void visitor_leave(struct visitors *visitors, struct visitor *visitor)
{
    if (--visitor->connection_count == 0)
        TAILQ_INSERT_TAIL(&visitors->absent, visitor, absent_link);
}
