/* libFuzzer's way in. FUZZ_TARGET names the target. */
#include <stdlib.h>

#include "common/base/str.h"
#include "tests/fuzz/targets.h"

/* NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose it. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *name = getenv("FUZZ_TARGET");
    const struct fuzz_target *target = fuzz_targets;
    while (name && target->name && !str_equal(target->name, name))
        target++;
    assert(name && target->name);

    /* With no spare room, so that ASan sees a read past the NUL. */
    struct buf input = {.bytes = calloc(size + 1, 1), .size = size, .capacity = size + 1};
    assert(input.bytes);
    memcpy(input.bytes, bytes, size);
    target->run(&input);
    buf_free(&input);
    return 0;
}
