#include "common/os/path.h"

#include <errno.h>
#include <pwd.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/buf.h"
#include "common/base/str.h"
#include "common/os/file.h"

static const struct {
    const char *variable;
    const char *below_home;
} xdg_folders[] = {
    [XDG_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
    [XDG_DATA] = {"XDG_DATA_HOME", ".local/share"},
    [XDG_STATE] = {"XDG_STATE_HOME", ".local/state"},
};

static const char *home_folder(void)
{
    const char *home = getenv("HOME");
    if (home && *home)
        return home;
    const struct passwd *user = getpwuid(getuid());
    return user && user->pw_dir && *user->pw_dir ? user->pw_dir : NULL;
}

char *path_xdg(enum xdg_folder folder, const char *name, struct failure *failure)
{
    /* The XDG specification has a relative path ignored. */
    const char *chosen = getenv(xdg_folders[folder].variable);
    if (chosen && chosen[0] == '/')
        return path_join(chosen, name);
    const char *home = home_folder();
    if (!home) {
        failure_set(failure, "this user has no home folder; set HOME or %s",
                    xdg_folders[folder].variable);
        return NULL;
    }
    char *base = path_join(home, xdg_folders[folder].below_home);
    char *path = path_join(base, name);
    free(base);
    return path;
}

char *path_join(const char *folder, const char *name)
{
    struct buf path = {0};
    buf_add_text(&path, folder);
    if (path.size && path.bytes[path.size - 1] != '/')
        buf_add_char(&path, '/');
    buf_add_text(&path, name);
    return buf_take(&path);
}

char *path_parent(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return str_clone(".");
    char *parent = str_clone(path);
    parent[slash == path ? 1 : slash - path] = '\0';
    return parent;
}

static bool make_folder(const char *path, struct failure *failure)
{
    if (mkdir(path, 0700) == 0) {
        /* Else a power cut could take the folder, and with it files that have been synced. */
        char *parent = path_parent(path);
        file_sync(parent);
        free(parent);
        return true;
    }
    int error = errno;
    struct stat status;
    if (stat(path, &status) != 0)
        return FAIL(failure, "cannot make the folder %s: %s; choose a place that you may write to",
                    path, strerror(error));
    return S_ISDIR(status.st_mode) ||
           FAIL(failure, "%s is a file, where a folder is needed; move it away", path);
}

bool path_make_private_folder(const char *path, struct failure *failure)
{
    char *partial = str_clone(path);
    bool made = true;
    for (char *at = partial; made && *at; at++) {
        if (*at != '/' || at == partial)
            continue;
        *at = '\0';
        made = make_folder(partial, failure);
        *at = '/';
    }
    free(partial);
    return made && make_folder(path, failure);
}
