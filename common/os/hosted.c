#include "common/os/hosted.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/buf.h"
#include "common/base/hash.h"
#include "common/base/str.h"
#include "common/os/path.h"

#define LINKS_FOLDER "mischief-hosted"

static void set_link(const char *state_folder, bool is_wanted)
{
    char *links = path_xdg(XDG_STATE, LINKS_FOLDER, NULL);
    char *target = realpath(state_folder, NULL);
    if (links && target) {
        struct buf link = {0};
        buf_format(&link, "%s/%016" PRIx64, links, hash_bytes(0, target, strlen(target)));
        unlink(link.bytes);
        if (!is_wanted || !path_make_private_folder(links, NULL) ||
            symlink(target, link.bytes) != 0)
            rmdir(links);
        buf_free(&link);
    }
    free(target);
    free(links);
}

void hosted_add(const char *state_folder)
{
    set_link(state_folder, true);
}

void hosted_remove(const char *state_folder)
{
    set_link(state_folder, false);
}

struct link {
    char *target;
    time_t made;
};

static int compare_links(const void *left, const void *right)
{
    const struct link *a = left;
    const struct link *b = right;
    return a->made == b->made ? strcmp(a->target, b->target) : a->made > b->made ? -1 : 1;
}

void hosted_list(hosted_folders *folders)
{
    char *links = path_xdg(XDG_STATE, LINKS_FOLDER, NULL);
    DIR *listing = links ? opendir(links) : NULL;
    VEC(struct link) found = {0};
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        char *path = path_join(links, entry->d_name);
        struct stat status;
        char *target =
            lstat(path, &status) == 0 && S_ISLNK(status.st_mode) ? realpath(path, NULL) : NULL;
        if (target)
            *VEC_PUSH(&found) = (struct link){target, status.st_mtime};
        free(path);
    }
    if (found.count)
        qsort(found.at, found.count, sizeof *found.at, compare_links);
    VEC_EACH (const struct link, link, &found)
        *VEC_PUSH(folders) = link->target;
    VEC_FREE(&found);
    if (listing)
        closedir(listing);
    free(links);
}
