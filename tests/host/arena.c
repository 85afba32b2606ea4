#include "tests/host/arena.h"

struct lab *arena_prepare(void)
{
    struct lab *lab = lab_open();
    lab->memory_limit_mib = 128;
    lab_write_level(lab, "arena",
                    "#########\n"
                    "#.......#\n"
                    "#.......#\n"
                    "#......s#\n"
                    "#########\n",
                    "[{'type':'player','x':1,'y':1,'hp':5000}]");
    return lab;
}

struct lab *arena_open(void)
{
    struct lab *lab = arena_prepare();
    LAB_START(lab, "--campaign", "arena");
    return lab;
}

struct peer *arena_enter(const struct lab *lab, const char *name, const char *request)
{
    struct peer *peer = peer_login(lab, name);
    peer_enter(peer, request);
    return peer;
}

struct score arena_give_up(struct peer *peer)
{
    peer_act(peer, GIVE_UP);
    return peer_expect(peer, REPLY_OVER)->over;
}

void arena_crash(struct lab *lab)
{
    ck_assert_int_eq(lab_stop(lab, SIGKILL), -1);
    lab_restart(lab);
}
