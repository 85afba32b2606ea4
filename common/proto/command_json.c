#include "common/proto/command_json.h"

#include <limits.h>

#include "common/base/mem.h"
#include "common/model/limits.h"
#include "common/text/json_field.h"
#include "common/text/json_writer.h"

enum { COORDINATE_MAX = 9999 };

static const char *const stairs_names[] = {"next", "back"};

void command_write(struct buf *out, const struct command *command)
{
    json_put_string(out, "do", command_names[command->kind]);
    if (command->has_dir && command->dir != DIR_NONE)
        json_put_string(out, "dir", dir_names[command->dir]);
    if (command->kind == COMMAND_STAIRS)
        json_put_string(out, "to", stairs_names[command->back]);
    if (command->has_target) {
        json_put_int(out, "x", command->target.x);
        json_put_int(out, "y", command->target.y);
    }
    if (command->item)
        json_put_int(out, "item", command->item);
    if (command->player)
        json_put_int(out, "player", command->player);
    if (command->steps)
        json_put_int(out, "steps", command->steps);
    if (command->force)
        json_put_bool(out, "force", true);
    if (command->only_if.continues)
        json_put_bool(out, "continues", true);
    if (command->only_if.has_from) {
        json_put_int(out, "fromX", command->only_if.from.x);
        json_put_int(out, "fromY", command->only_if.from.y);
    }
}

bool command_read_pos(const struct json_node *object, struct pos *pos, struct failure *failure)
{
    return json_get_int(object, "x", JSON_REQUIRED, -COORDINATE_MAX, COORDINATE_MAX, &pos->x,
                        failure) &&
           json_get_int(object, "y", JSON_REQUIRED, -COORDINATE_MAX, COORDINATE_MAX, &pos->y,
                        failure);
}

static bool read_way(const struct json_node *object, struct command *command,
                     struct failure *failure)
{
    int dir = -1;
    int to = 0;
    unsigned dir_rules = command->kind == COMMAND_MOVE ? JSON_REQUIRED : JSON_OPTIONAL;
    if (!json_get_choice(object, "dir", dir_rules, dir_names, DIR_COUNT, &dir, failure))
        return false;
    if (command->kind == COMMAND_STAIRS &&
        !json_get_choice(object, "to", JSON_REQUIRED, stairs_names, COUNT_OF(stairs_names), &to,
                         failure))
        return false;
    command->has_dir = dir >= 0;
    command->dir = command->has_dir ? (enum dir)dir : DIR_N;
    command->back = to;
    command->has_target = json_get(object, "x") || json_get(object, "y");
    return !command->has_target || command_read_pos(object, &command->target, failure);
}

static bool read_precondition(const struct json_node *object, struct precondition *only_if,
                              struct failure *failure)
{
    only_if->has_from = json_get(object, "fromX") || json_get(object, "fromY");
    unsigned rules = only_if->has_from ? JSON_REQUIRED : JSON_OPTIONAL;
    return json_get_bool(object, "continues", JSON_OPTIONAL, &only_if->continues, failure) &&
           json_get_int(object, "fromX", rules, 0, COORDINATE_MAX, &only_if->from.x, failure) &&
           json_get_int(object, "fromY", rules, 0, COORDINATE_MAX, &only_if->from.y, failure);
}

bool command_read(const struct json_node *object, struct command *command, struct failure *failure)
{
    const char *name = "";
    if (!json_get_string(object, "do", JSON_REQUIRED, &name, failure))
        return false;
    command->kind = command_kind_named(name);
    if (command->kind == COMMAND_UNKNOWN)
        return true;
    return read_way(object, command, failure) &&
           read_precondition(object, &command->only_if, failure) &&
           json_get_int(object, "item", JSON_OPTIONAL, 0, INT_MAX, &command->item, failure) &&
           json_get_int(object, "player", JSON_OPTIONAL, 0, INT_MAX, &command->player, failure) &&
           json_get_int(object, "steps", JSON_OPTIONAL, 1, STEPS_MAX, &command->steps, failure) &&
           json_get_bool(object, "force", JSON_OPTIONAL, &command->force, failure);
}
