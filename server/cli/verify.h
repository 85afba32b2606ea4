/* `mischief-server verify`: plays a run file again, and prints what came of it. A league runs it
 * for each file that it is sent. */
#pragma once

int verify_main(int argc, char **argv);
