#include "tests/support/scratch.h"

#include <check.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/buf.h"

enum { OPEN_FOLDERS_MAX = 16 };

char *scratch_make(void)
{
    const char *base = getenv("TMPDIR");
    struct buf path = {0};
    buf_format(&path, "%s/mischief-test-XXXXXX", base && *base ? base : "/tmp");
    ck_assert_ptr_nonnull(mkdtemp(path.bytes));
    return buf_take(&path);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

void scratch_remove(char *folder)
{
    ck_assert_int_eq(nftw(folder, remove_entry, OPEN_FOLDERS_MAX, FTW_DEPTH | FTW_PHYS), 0);
    free(folder);
}
