#include "common/base/hash.h"

/* The finaliser of SplitMix64 (Steele, Lea and Flood). */
uint64_t hash_number(uint64_t hash, uint64_t number)
{
    uint64_t mixed = hash + (number + 1) * 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 31);
}

/* FNV-1a, mixed once more so that the low bits serve as an index. */
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    const unsigned char *byte = bytes;
    hash ^= 0xCBF29CE484222325U;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ byte[i]) * 0x100000001B3U;
    return hash_number(hash, size);
}
