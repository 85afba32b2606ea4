/* Keys and pins on a file system like FAT, which has no hard links, no modes and no colons. This
 * program's own link(), fchmod() and rename() take the place of the system's. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include "client/cli/keyring.h"
#include "common/base/str.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

static int refuse(int cause)
{
    errno = cause;
    return -1;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
int link(const char *from, const char *to)
{
    (void)from, (void)to;
    return refuse(EPERM);
}

int fchmod(int descriptor, mode_t mode)
{
    (void)descriptor, (void)mode;
    return refuse(EPERM);
}

int rename(const char *from, const char *to)
{
    /* The pause gives a racing client the time to see the name free as well. */
    uv_sleep(20);
    ck_assert_msg(!strstr(to, "/key-") || access(to, F_OK) != 0, "a key is being replaced");
    return strchr(to, ':') ? refuse(EINVAL) : renameat(AT_FDCWD, from, AT_FDCWD, to);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

struct client {
    uv_thread_t thread;
    const char *folder;
    char key[KEY_HEX_BYTES];
    bool has_key;
};

static void fetch_key(void *argument)
{
    struct client *client = argument;
    client->has_key = keyring_key(client->folder, &(struct digest){0}, "Ada", client->key, NULL);
}

START_TEST(clients_that_start_together_save_one_key)
{
    char *folder = scratch_make();
    struct client clients[8];
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        clients[i] = (struct client){.folder = folder};
        ck_assert_int_eq(uv_thread_create(&clients[i].thread, fetch_key, &clients[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(clients); i++)
        uv_thread_join(&clients[i].thread);
    struct client later = {.folder = folder};
    fetch_key(&later);
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        ck_assert(clients[i].has_key);
        ck_assert_str_eq(clients[i].key, later.key);
    }
    scratch_remove(folder);
}

START_TEST(a_pin_is_kept_and_can_be_replaced)
{
    char *folder = scratch_make();
    const struct address address = {"::1", 7313};
    const struct digest first = {{1}};
    const struct digest second = {{2}};
    ck_assert(keyring_check_pin(folder, &address, &first, NULL));
    ck_assert(!keyring_check_pin(folder, &address, &second, NULL));
    keyring_set_pin(folder, &address, &second);
    ck_assert(keyring_check_pin(folder, &address, &second, NULL));
    scratch_remove(folder);
}

TEST_MAIN(clients_that_start_together_save_one_key, a_pin_is_kept_and_can_be_replaced)
