/* Text files as people save them: UTF-8 or UTF-16 with or without a byte-order mark, or
 * Windows-1252, with lines that end in LF, CRLF or CR. */
#pragma once

#include "common/base/buf.h"
#include "common/base/failure.h"

/* Appends the text as UTF-8 with LF line ends and no NUL. Refuses what is not text, saying what it
 * seems to be. The caller frees `text` either way. */
bool decode_text(const char *bytes, size_t size, struct buf *text, struct failure *failure);
