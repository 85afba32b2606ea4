/* `mischief-server admin`. Returns the exit status. */
#pragma once

int admin_main(int argc, char **argv);
