#include "server/content/bundles/file_name.h"

#include <strings.h>

#include "common/base/buf.h"
#include "common/base/mem.h"
#include "common/base/str.h"

bool file_name_ends(const char *name, const char *ending)
{
    size_t size = strlen(name);
    return size >= strlen(ending) && str_equal_nocase(name + size - strlen(ending), ending);
}

bool file_name_is_level(const char *name)
{
    return !strchr(name, '/') && (file_name_ends(name, ".csv") || file_name_ends(name, ".data"));
}

bool file_name_is_tiled(const char *name)
{
    return file_name_ends(name, ".tmj");
}

bool file_name_is_tileset(const char *name)
{
    return file_name_ends(name, ".tsj") || file_name_ends(name, ".json");
}

static bool is_drawing_in(const char *name, const char *folder)
{
    return strncmp(name, folder, strlen(folder)) == 0 && file_name_ends(name, ".txt");
}

bool file_name_is_lair(const char *name)
{
    return is_drawing_in(name, LAIRS_FOLDER "/");
}

bool file_name_is_vault(const char *name)
{
    return is_drawing_in(name, VAULTS_FOLDER "/") || file_name_is_lair(name);
}

const char *file_name_export_hint(const char *name)
{
    static const struct {
        const char *endings[9];
        const char *hint;
    } formats[] = {
        {{".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".fods", ".numbers", ".gnumeric", ".gsheet"},
         "a spreadsheet's own file; save the sheet as CSV, under a name that ends in .csv"},
        {{".tmx"}, "Tiled's XML; in Tiled, use File > Export As, and save the map as JSON (.tmj)"},
        {{".ldtk", ".xp"}, "a map editor's own file; export the map as CSV"},
        {{".docx", ".doc", ".odt", ".rtf", ".pages"},
         "a word processor's file; save a drawn map as plain text (.txt), or a table as CSV"},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        for (size_t e = 0; e < COUNT_OF(formats[i].endings) && formats[i].endings[e]; e++)
            if (file_name_ends(name, formats[i].endings[e]))
                return formats[i].hint;
    return NULL;
}

bool file_name_is_inside(const char *name)
{
    return name[0] != '/' && strncmp(name, "../", 3) != 0 && !strstr(name, "/../");
}

const char *file_name_last_part(const char *name)
{
    const char *slash = strrchr(name, '/');
    return slash ? slash + 1 : name;
}

static const char *extension(const char *name)
{
    const char *part = file_name_last_part(name);
    const char *dot = strrchr(part, '.');
    return dot && dot != part ? dot : part + strlen(part);
}

char *file_name_stem(const char *name)
{
    struct buf stem = {0};
    buf_add(&stem, file_name_last_part(name),
            (size_t)(extension(name) - file_name_last_part(name)));
    return buf_take(&stem);
}

char *file_name_of_entities(const char *map_name)
{
    struct buf name = {0};
    buf_add(&name, map_name, (size_t)(extension(map_name) - map_name));
    buf_add_text(&name, "." ENTITIES_FILE);
    return buf_take(&name);
}

char *file_name_tidy(const char *name)
{
    bool dotted = name[0] == '.' && (name[1] == '/' || name[1] == '\\');
    char *tidy = str_clone(dotted ? name + 2 : name);
    for (char *slash = strchr(tidy, '\\'); slash; slash = strchr(slash, '\\'))
        *slash = '/';
    return tidy;
}

char *file_name_beside(const char *name, const char *relative)
{
    char *tidy = file_name_tidy(relative);
    const char *rest = tidy;
    size_t size = *tidy == '/' ? 0 : (size_t)(file_name_last_part(name) - name);
    for (; size && strncmp(rest, "../", 3) == 0; rest += 3)
        for (size--; size && name[size - 1] != '/';)
            size--;
    struct buf path = {0};
    buf_format(&path, "%.*s%s", (int)size, name, rest);
    free(tidy);
    return buf_take(&path);
}

int file_name_compare(const void *a, const void *b)
{
    const char *first = *(const char *const *)a;
    const char *second = *(const char *const *)b;
    int order = strcasecmp(first, second);
    return order ? order : strcmp(first, second);
}
