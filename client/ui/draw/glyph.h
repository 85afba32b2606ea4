/* A server's appearance as one safe character, one column wide. Only a player is ever an @. */
#pragma once

#include "client/ui/draw/pen.h"
#include "common/model/view.h"

struct glyph {
    int32_t character;
    unsigned style;
};

struct glyph glyph_of(const struct canvas *canvas, const struct appearance *look);
/* The glyph and a space. */
void glyph_write(struct pen *pen, const struct appearance *look);
