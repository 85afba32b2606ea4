/* How `mischief-server admin` talks to a running server: over a Unix socket in the state folder,
 * which only the folder's owner can open. Each side writes once, and then closes its half.
 *
 *   request  {"v":1,"do":COMMAND,"words":[TEXT...],"flag":BOOL,"form":N,"seconds":S}, a line feed,
 *            and any payload. N is an `enum invite_form`.
 *   answer   {"ok":BOOL,"text":TEXT}, and maybe "remark":TEXT, for standard error */
#pragma once

#include <inttypes.h>

enum { ADMIN_WIRE_VERSION = 1, ADMIN_REQUEST_BYTES_MAX = 128 << 20 };

#define ADMIN_SOCKET_NAME "admin.sock"
/* What an import ends with, whether or not a server is running. */
#define ADMIN_IMPORT_FORMAT "Imported %" PRId64 " scores; %" PRId64 " were there already."

/* Both return a descriptor, or -1 with errno set. The folder's path may be of any length. */
int admin_wire_bind(const char *folder);
int admin_wire_connect(const char *folder);
