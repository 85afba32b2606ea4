/* Growable arrays. A zeroed one is empty. Adding may move the elements, so keep no pointer to
 * one across a push. The macros evaluate `vec` more than once. */
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define VEC(type)                                                                                  \
    struct {                                                                                       \
        type *at; /* NOLINT(bugprone-macro-parentheses): a type cannot be in parentheses. */       \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

/* Appends a zeroed element, and yields its address. */
#define VEC_PUSH(vec)                                                                              \
    ((vec)->at = vec_make_room((vec)->at, (vec)->count, &(vec)->capacity, sizeof *(vec)->at),      \
     &(vec)->at[(vec)->count++])

/* Removes one element, and keeps the order of the rest. */
#define VEC_REMOVE(vec, index) vec_close_gap((vec)->at, &(vec)->count, (index), sizeof *(vec)->at)

/* Makes `to` a copy of `from`, byte for byte. */
#define VEC_ASSIGN(to, from)                                                                       \
    ((to)->count = (from)->count,                                                                  \
     (to)->at = vec_fill((to)->at, &(to)->capacity, (from)->at, (from)->count, sizeof *(to)->at))

#define VEC_FREE(vec) (free((vec)->at), (vec)->at = NULL, (vec)->count = (vec)->capacity = 0)

/* Loops with `name` pointing at each element: VEC_EACH (const struct item, item, &pack). */
/* NOLINTBEGIN(bugprone-macro-parentheses): `type` and `name` form a declaration. */
#define VEC_EACH(type, name, vec)                                                                  \
    for (type *name = (vec)->at; name && name < (vec)->at + (vec)->count; name++)
/* NOLINTEND(bugprone-macro-parentheses) */

__attribute__((returns_nonnull)) void *vec_make_room(void *elements, size_t count, size_t *capacity,
                                                     size_t size);
void vec_close_gap(void *elements, size_t *count, size_t index, size_t size);
void *vec_fill(void *elements, size_t *capacity, const void *from, size_t count, size_t size);
