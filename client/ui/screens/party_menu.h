/* What can be done about each friend, and letting one into a private run. */
#pragma once

struct ui;

void party_menu_open(struct ui *ui);
