/* The call that opens each screen. Everything else about a screen is private to its file. A screen
 * may open others, but never in a circle: to go back, it closes itself. */
#pragma once

#include "client/ui/input/bindings.h"
#include "common/model/command.h"
#include "common/model/lobby.h"

struct leaderboard;
struct ui;

/* These two are opened once, and stay at the bottom of the stack. */
void lobby_open(struct ui *ui);
void play_open(struct ui *ui);

/* The title. It stays until the player is somewhere. */
void name_open(struct ui *ui);
bool name_is_open(const struct ui *ui);
/* On top of the title. `refusal` is what the server said of the name. */
void pass_prompt_open(struct ui *ui, const char *name, const char *refusal);
void pass_open(struct ui *ui);

enum form_kind { FORM_NEW, FORM_DAILY, FORM_JOIN };
/* `run` is for FORM_JOIN. One with no id is that of the player whom it names. */
void run_form_open(struct ui *ui, enum form_kind kind, const struct lobby_run *run);

/* `selected` is the run that the lobby has selected, or 0. */
void abandon_open(struct ui *ui, int64_t selected);

void recap_open(struct ui *ui);
/* From the lobby: the rungs up to that one. */
void recap_open_cuts(struct ui *ui, int rung);

void game_menu_open(struct ui *ui);
void party_menu_open(struct ui *ui);
/* Says the call that the action stands for, or opens the menu of them. False for any other. */
bool calls_take_action(struct ui *ui, enum action action);

/* Opens the screen that the key asks for, if it is one that only looks. Replays share these. */
bool viewer_open(struct ui *ui, const struct key *key, enum action action);
void character_open(struct ui *ui);
/* The offer, with `item` selected if it is in it; or without an offer, the courses passed. */
void courses_open(struct ui *ui, int item);
/* Opens an offer that has not been shown, once the player is at leisure. */
void courses_open_if_new(struct ui *ui);
void help_open(struct ui *ui);
void history_open(struct ui *ui);
void overview_open(struct ui *ui);
/* `verb` is what choosing an item does. ACTION_PACK asks. */
void pack_open(struct ui *ui, enum action verb);

/* The first two start on the nearest enemy. */
void cursor_look(struct ui *ui);
void cursor_aim(struct ui *ui, struct command command);
void cursor_look_at(struct ui *ui, struct pos cell);
void cursor_tour_landmarks(struct ui *ui);
/* Asks which way, and then gives the command. */
void direction_open(struct ui *ui, enum command_kind kind);

void ending_open(struct ui *ui);
void league_menu_open(struct ui *ui);
void leaderboard_open(struct ui *ui);
/* With the ending's score marked. Leaving it plays on. */
struct leaderboard *leaderboard_open_after_ending(struct ui *ui);
/* Has it ignore keys for a moment, since they were meant for the game. */
void leaderboard_guard(struct ui *ui, struct leaderboard *leaderboard);

/* If the replay cannot be played, it closes and tells `owner` why. With a null `failed` the replay
 * is all that the player came for, and its end is the program's. */
typedef void replay_failed(void *owner, const char *problem);
void replay_open(struct ui *ui, int64_t score, replay_failed *failed, void *owner);
/* Does nothing unless one is open. */
void replay_close(struct ui *ui);
