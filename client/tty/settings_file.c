#include "client/tty/settings_file.h"

#include <locale.h>
#include <stdlib.h>

#include "client/ui/input/keyboard_layout.h"
#include "common/os/file.h"
#include "common/os/path.h"
#include "common/text/native/text_file.h"

bool settings_file_read(struct settings *settings, const char *path, struct failure *failure)
{
    settings_default(settings);
    settings->keys_by_position = keyboard_layout_suits(setlocale(LC_CTYPE, NULL));
    if (!file_exists(path))
        return true;
    struct buf text = {0};
    bool ok = decode_file(path, &text, failure);
    if (ok && !settings_parse(settings, buf_text(&text), failure)) {
        failure_prefix(failure, "%s", path);
        ok = false;
    }
    buf_free(&text);
    return ok;
}

bool settings_file_load(struct settings *settings, struct failure *failure)
{
    char *path = path_xdg(XDG_CONFIG, "mischief/settings.json", failure);
    bool ok = path && settings_file_read(settings, path, failure);
    free(path);
    return ok;
}
