/* The fuzzers' seeds, and every input that once found a fault. */
#include <glob.h>
#include <unistd.h>

#include "common/os/file.h"
#include "tests/fuzz/targets.h"
#include "tests/support/suite.h"

static void run_corpus(const struct fuzz_target *target)
{
    struct buf pattern = {0};
    buf_format(&pattern, "corpus/%s/*", target->name);
    glob_t found;
    ck_assert_msg(glob(pattern.bytes, 0, NULL, &found) == 0, "nothing in %s", pattern.bytes);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct buf input = {0};
        ck_assert(file_read(found.gl_pathv[i], FILE_BYTES_MAX, &input, NULL));
        target->run(&input);
        buf_free(&input);
    }
    globfree(&found);
    buf_free(&pattern);
}

START_TEST(every_kept_input_passes)
{
    ck_assert_int_eq(chdir(TEST_SOURCE_DIR "/tests/fuzz"), 0);
    for (const struct fuzz_target *target = fuzz_targets; target->name; target++)
        run_corpus(target);
}

TEST_MAIN(every_kept_input_passes)
