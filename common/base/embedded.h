/* Files compiled into a program by mischief_embed() in common/modules.cmake. */
#pragma once

#include <stddef.h>

/* A table of these is in name order, and ends with a null name. */
struct embedded_file {
    const char *name;  /* The path below the embedded folder. */
    const char *bytes; /* Followed by a NUL that `size` does not count. */
    size_t size;
};
