/* The help, written from the bindings in force. */
#pragma once

struct ui;

void help_open(struct ui *ui);
