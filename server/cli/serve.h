/* `mischief-server` with no subcommand: runs until a signal, and returns the exit status. */
#pragma once

int serve_main(int argc, char **argv);
