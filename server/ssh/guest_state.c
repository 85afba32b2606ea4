#include "server/ssh/guest_state.h"

#include <stdlib.h>
#include <sys/wait.h>

/* What a client would have sent as it quit: the mouse, paste marks and the alternate screen off,
 * and the colours and the cursor back. */
#define TERMINAL_RESET                                                                             \
    "\030\033[?1006l\033[?1003l\033[?1000l\033[?2004l\033[0m\033[?1049l\033[?25h\r\n"

enum { CLOSE_TIMEOUT_MS = SECOND_MS };

uint64_t guest_now_ms(const struct guest *guest)
{
    return uv_now(guest->timer.loop);
}

void guest_disconnect(struct guest *guest, const char *why)
{
#if LIBSSH_VERSION_INT >= SSH_VERSION_INT(0, 10, 0)
    ssh_session_set_disconnect_message(guest->session, why);
#else
    (void)why;
#endif
    guest->phase = PHASE_OVER;
}

void guest_finish(struct guest *guest, int exit_status)
{
    guest->exit_status = exit_status;
    guest->phase = PHASE_LAST_OUTPUT;
    guest->due_at_ms = guest_now_ms(guest) + CLOSE_TIMEOUT_MS;
}

void guest_finish_with(struct guest *guest, const char *sentence)
{
    buf_format(&guest->relay.output, "%s%s", sentence, guest->has_terminal ? "\r\n" : "\n");
    guest_finish(guest, EXIT_FAILURE);
}

int guest_end_child(struct guest *guest)
{
    int status = pty_child_end(guest->child);
    guest->child = NULL;
    if (!WIFEXITED(status))
        buf_add_text(&guest->relay.output, TERMINAL_RESET);
    return status;
}

void guest_end(struct guest *guest, const char *sentence)
{
    if (guest->phase == PHASE_PLAYING) {
        guest_end_child(guest);
        guest_finish_with(guest, sentence);
    } else if (guest->phase < PHASE_PLAYING) {
        guest_disconnect(guest, sentence);
    }
}
