/* Finding a tunnel's address in what its program prints. */
#pragma once

#include <stddef.h>

#include "common/net/address.h"

/* Finds the first https://HOST[:PORT] that has no path, in a line of any bytes. Programs print
 * links to their terms and manuals too, but those have one. A lone slash is no path. */
bool announcement_find(const char *line, size_t size, struct address *address);
