/* The scene of most of the host's tests: a room, whose sturdy characters start at (1,1). */
#pragma once

#include <signal.h>

#include "tests/support/peer.h"
#include "tests/support/suite.h"

#define NEW_ARENA "{'t':'new','campaign':'arena'}"
#define JOIN_ADA "{'t':'join','player':'Ada'}"
#define EAST "'do':'move','dir':'e'"
#define WEST "'do':'move','dir':'w'"
#define WAIT "'do':'wait'"
#define GIVE_UP "'do':'giveUp'"

/* A lab with the campaign "arena" written, a cap on the server's memory, and no server yet. */
struct lab *arena_prepare(void);
/* The same, with the server started. */
struct lab *arena_open(void);
/* Logs in, and sends a request that is answered with a full view. */
struct peer *arena_enter(const struct lab *lab, const char *name, const char *request);
/* Ends the character, and returns its score. */
struct score arena_give_up(struct peer *peer);
/* Kills the server, and starts it again. */
void arena_crash(struct lab *lab);
