#include "server/host/limits/address_usage.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>

#include "common/base/mem.h"
#include "common/net/crypto.h"

enum { NETWORK_BYTES = 8 };

void address_usages_init(struct address_usages *usages)
{
    *usages = (struct address_usages){0};
    TAILQ_INIT(&usages->absent);
    crypto_random(&usages->salt, sizeof usages->salt);
}

/* The part of an address that is counted. */
static struct in6_addr household_of(const struct address *peer)
{
    struct in6_addr number = {0};
    if (inet_pton(AF_INET6, peer->host, &number) == 1)
        memset(number.s6_addr + NETWORK_BYTES, 0, sizeof number - NETWORK_BYTES);
    else
        inet_pton(AF_INET, peer->host, number.s6_addr + NETWORK_BYTES);
    return number;
}

bool address_usage_is_shared(const struct address *a, const struct address *b)
{
    return memcmp(household_of(a).s6_addr, household_of(b).s6_addr, sizeof(struct in6_addr)) == 0;
}

/* Salted, so that nobody can choose addresses that crowd the map or share a count. */
static int64_t key_of(const struct address_usages *usages, const struct address *peer)
{
    struct {
        uint64_t salt;
        struct in6_addr household;
    } source = {usages->salt, household_of(peer)};
    struct digest digest = crypto_digest(&source, sizeof source);
    int64_t key;
    memcpy(&key, digest.bytes, sizeof key);
    return key;
}

static bool is_rested(const struct address_usage *usage, uint64_t now_ms)
{
    return token_bucket_is_full(&usage->new_names, now_ms) &&
           token_bucket_is_full(&usage->new_characters, now_ms);
}

static void forget_absent(struct address_usages *usages, bool all, uint64_t now_ms)
{
    struct address_usage *usage = TAILQ_FIRST(&usages->absent);
    while (usage && (all || is_rested(usage, now_ms))) {
        struct address_usage *next = TAILQ_NEXT(usage, absent_link);
        TAILQ_REMOVE(&usages->absent, usage, absent_link);
        id_map_remove(&usages->by_key, usage->key);
        free(usage);
        usage = next;
    }
}

void address_usages_free(struct address_usages *usages)
{
    forget_absent(usages, true, 0);
    id_map_free(&usages->by_key);
}

struct address_usage *address_usage_connect(struct address_usages *usages,
                                            const struct address *peer, uint64_t now_ms)
{
    forget_absent(usages, false, now_ms);
    int64_t key = key_of(usages, peer);
    struct address_usage *usage = id_map_get(&usages->by_key, key);
    if (!usage) {
        usage = mem_alloc(1, sizeof *usage);
        usage->key = key;
        id_map_add(&usages->by_key, key, usage);
    } else if (usage->connection_count == 0) {
        TAILQ_REMOVE(&usages->absent, usage, absent_link);
    }
    usage->connection_count++;
    return usage;
}

void address_usage_disconnect(struct address_usages *usages, struct address_usage *usage)
{
    if (--usage->connection_count == 0)
        TAILQ_INSERT_TAIL(&usages->absent, usage, absent_link);
}
