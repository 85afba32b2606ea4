/* A command as the members of an `act`. */
#pragma once

#include "common/base/buf.h"
#include "common/model/command.h"
#include "common/text/json.h"

void command_write(struct buf *out, const struct command *command);
/* Fills a zeroed command. An unknown `do` is no failure, since the rules refuse that. */
bool command_read(const struct json_node *object, struct command *command, struct failure *failure);

/* `x` and `y`, which may lie off the map, but not so far that arithmetic on them overflows. */
bool command_read_pos(const struct json_node *object, struct pos *pos, struct failure *failure);
