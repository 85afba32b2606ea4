/* Limits that an SSH guest's client puts on itself before it reads a key. It runs as the host's
 * user, so a fault in it should reach as little as the system can see to. */
#pragma once

/* It yields the processor to the game, and leaves no core file. On Linux it also dies with the
 * server, holds no descriptor that was not meant for it, and, where the kernel has Landlock, can
 * open nothing but its terminal and the descriptions of terminals. */
void confine_guest(void);
