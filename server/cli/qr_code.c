#include "server/cli/qr_code.h"

/* With the usual rows, the link and the ssh command still fit under it on a screen of 24. */
enum { ROWS_USUAL = 19, ROWS_MAX = 23, MARGIN_MAX = 4 };

bool qr_code_make(struct qr_code *code, const char *text)
{
    QRcode *symbol = QRcode_encodeString(text, 0, QR_ECLEVEL_L, QR_MODE_8, 1);
    if (!symbol)
        return false;
    int margin = MARGIN_MAX;
    while (margin > 1 && symbol->width + 2 * margin > 2 * ROWS_USUAL)
        margin--;
    int side = symbol->width + 2 * margin;
    *code = (struct qr_code){symbol, margin, side, (side + 1) / 2};
    if (code->rows > ROWS_MAX)
        qr_code_free(code);
    return code->rows <= ROWS_MAX;
}

void qr_code_free(struct qr_code *code)
{
    QRcode_free(code->symbol);
}

static bool is_light(const struct qr_code *code, int x, int y)
{
    int width = code->symbol->width;
    x -= code->margin;
    y -= code->margin;
    return x < 0 || y < 0 || x >= width || y >= width || !(code->symbol->data[y * width + x] & 1);
}

void qr_code_draw_row(const struct qr_code *code, int row, struct buf *out)
{
    static const char *const blocks[2][2] = {{" ", "▄"}, {"▀", "█"}};
    for (int x = 0; x < code->columns; x++)
        buf_add_text(out, blocks[is_light(code, x, 2 * row)][is_light(code, x, 2 * row + 1)]);
}
