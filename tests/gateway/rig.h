/* A host and its gateway inside the test, on a thread of their own, for what the real server cannot
 * be told: which files its page has, and who takes SSH. */
#pragma once

#include "server/gateway/gateway.h"
#include "tests/gateway/caller.h"

/* Whoever is routed as SSH is sent this, and is hung up on. */
#define RIG_SSH_BANNER "SSH-2.0-rig\r\n"

struct rig {
    struct lab *lab; /* Its address is the rig's, and its log. */
    int tunnel_port;

    uv_loop_t loop;
    uv_async_t stop;
    uv_thread_t thread;
    char *state_folder;
    int own_stderr;
    struct host *host;
    struct web *web;
    struct gateway *gateway;
};

void rig_open(struct rig *rig, const struct embedded_file *page_files);
void rig_close(struct rig *rig);
