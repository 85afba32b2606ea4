/* Quick hashes for checksums and tables. They keep no secret and resist no attacker. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Each folds more into `hash`, which may start as any number. */
uint64_t hash_number(uint64_t hash, uint64_t number);
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);
