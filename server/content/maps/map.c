#include "server/content/maps/map.h"

#include "common/base/str.h"
#include "server/content/bundles/file_name.h"

void map_report_unknown(const struct site *site, const struct map_options *options,
                        const char *code, const char *cure)
{
    char shown[WORD_BYTES];
    STR_COPY(shown, code);
    if (options->skip_unknown)
        SITE_WARNING(site, "unknown cell code \"%s\" is left as floor; %s", shown, cure);
    else
        SITE_ERROR(site, "unknown cell code \"%s\"; %s", shown, cure);
}

/* Tiled's own formats are text, so they may turn up under any name. */
static bool is_from_tiled(const char *text)
{
    text += strspn(text, " \t\n");
    return (*text == '<' && strstr(text, "<map ") && strstr(text, "</map>")) ||
           (*text == '{' && strstr(text, "\"tilewidth\""));
}

static void read_text(struct loader *loader, struct draft *draft, const char *name, char *text,
                      const struct map_options *options)
{
    if (loader->bundle_version >= 2 && is_from_tiled(text))
        SITE_ERROR(&draft->site, "this is %s", file_name_export_hint(".tmx"));
    else if (file_name_ends(name, ".csv") || file_name_ends(name, ".tsv"))
        map_csv_read(loader, draft, text, options);
    else if (file_name_ends(name, ".data"))
        map_data_read(draft, text, options);
    else if (file_name_ends(name, ".txt"))
        map_drawn_read(loader, draft, text, NULL);
    else
        SITE_ERROR(&draft->site,
                   "this is not a map, whose name ends in .csv, .data or .txt; save it as CSV");
}

void map_read(struct loader *loader, struct draft *draft, struct bundle_entry *file,
              const struct map_options *options)
{
    draft->site = loader_site(loader, file);
    struct buf text = {0};
    if (file_name_export_hint(file->name))
        SITE_ERROR(&draft->site, "this is %s", file_name_export_hint(file->name));
    else if (loader_read_text(loader, file, &draft->site, &text))
        read_text(loader, draft, file->name, text.bytes, options);
    buf_free(&text);
    for (size_t i = 0; i < size_area(draft->plan.size); i++)
        draft->wall_count += tile_terrain(draft->plan.tiles[i]) == TERRAIN_WALL;
}
