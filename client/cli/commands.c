#include "client/cli/commands.h"

#include "client/cli/scores.h"
#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/net/guest_control.h"
#include "common/text/suggest.h"

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"scores", scores_main},   {"watch", watch_main},    {"replay", replay_main},
    {"link", add_device_main}, {"pass", show_pass_main},
};

const char *commands_nearest(const char *word)
{
    struct suggestion suggestion = {.typed = word};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        suggest_offer(&suggestion, commands[i].name);
    return suggestion.best;
}

int commands_run(int argc, char **argv)
{
    for (size_t i = 0; argc > 1 && i < COUNT_OF(commands); i++)
        if (str_equal(argv[1], commands[i].name))
            return commands[i].run(argc - 1, argv + 1);
    if (argc == 2 && str_equal(argv[1], GUEST_FLAG))
        return guest_main();
    return game_main(argc, argv);
}
