/* The keys, or the buttons, that matter now to a player on the map. */
#pragma once

struct canvas;
struct ui;

void play_hints_paint(struct ui *ui, struct canvas *canvas);
