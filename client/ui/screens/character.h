/* The character sheet. */
#pragma once

struct ui;

void character_open(struct ui *ui);
