/* The ways out of a run. */
#pragma once

struct ui;

void game_menu_open(struct ui *ui);
