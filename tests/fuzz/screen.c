/* The whole client but for its socket and its terminal. */
#include "tests/fuzz/targets.h"
#include "tests/ui/rig.h"

enum { TYPED_BYTES_MAX = 16, PAUSE_MS = 700 };

/* Each line is a message from the server if it reads as one, and otherwise keys. */
void fuzz_screen(const struct buf *input)
{
    struct rig *rig = rig_new(&(struct ui_plan){.name = "Ada"});
    for (size_t at = 0, size; at < input->size && !rig->quit; at += size + 1) {
        const char *line = input->bytes + at;
        size = strcspn(line, "\n");
        struct reply reply;
        if (reply_read(line, size, &reply, NULL)) {
            rig->unanswered = 0;
            ui_receive(rig->ui, &reply);
            reply_free(&reply);
        } else if (size < TYPED_BYTES_MAX) {
            char keys[TYPED_BYTES_MAX];
            STR_FORMAT(keys, "%.*s", (int)size, line);
            rig_type(rig, keys);
        }
        rig_wait(rig, PAUSE_MS);
    }
    rig_free(rig);
}
