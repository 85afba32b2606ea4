/* The client's commands. Each takes the command line from its own name on, and returns the status
 * to exit with. `scores` has a header of its own. */
#pragma once

/* The command that a word names or nearly names, or null. */
const char *commands_nearest(const char *word);

int commands_run(int argc, char **argv);

int game_main(int argc, char **argv);
int watch_main(int argc, char **argv);
int replay_main(int argc, char **argv);
int add_device_main(int argc, char **argv);
int show_pass_main(int argc, char **argv);
/* For a server to run, and not for people. */
int guest_main(void);
