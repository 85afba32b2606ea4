#include "tests/fuzz/targets.h"

const struct fuzz_target fuzz_targets[] = {
    {"request", fuzz_request},
    {"reply", fuzz_reply},
    {"invite", fuzz_invite},
    {"keys", fuzz_keys},
    {"screen", fuzz_screen},
    {"json", fuzz_json},
    {"settings", fuzz_settings},
    {"highscores", fuzz_highscores},
    {"content", fuzz_content},
    {"snapshot", fuzz_snapshot},
    {"journal", fuzz_journal},
    {"run_file", fuzz_run_file},
    {"league", fuzz_league},
    {"tunnel", fuzz_tunnel},
    {"pass", fuzz_pass},
    {"first_bytes", fuzz_first_bytes},
    {"http", fuzz_http},
    {"websocket", fuzz_websocket},
    {0},
};
