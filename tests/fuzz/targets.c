#include "tests/fuzz/targets.h"

const struct fuzz_target fuzz_targets[] = {
    {"request", fuzz_request},
    {"reply", fuzz_reply},
    {"invite", fuzz_invite},
    {"json", fuzz_json},
    {"highscores", fuzz_highscores},
    {"content", fuzz_content},
    {0},
};
