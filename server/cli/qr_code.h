/* A QR code in a terminal's cells, each of which holds two modules, one above the other. */
#pragma once

#include <qrencode.h>
#include <stdbool.h>

#include "common/base/buf.h"

struct qr_code {
    QRcode *symbol;
    int margin; /* The quiet zone, in modules. */
    int columns;
    int rows;
};

/* False where the text is too long for 23 rows. */
bool qr_code_make(struct qr_code *code, const char *text);
void qr_code_free(struct qr_code *code);
/* Appends a row in block characters, whose ink is the light modules. */
void qr_code_draw_row(const struct qr_code *code, int row, struct buf *out);
