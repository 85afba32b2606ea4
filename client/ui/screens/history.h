/* Scrollback, with the chat above the log. */
#pragma once

struct ui;

void history_open(struct ui *ui);
