#include "server/content/map.h"

#include "common/base/str.h"
#include "server/content/file_name.h"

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

void map_read(struct loader *loader, struct draft *draft, struct bundle_entry *file,
              const struct map_options *options)
{
    draft->site = loader_site(loader, file);
    struct buf text = {0};
    if (loader_read_text(loader, file, &draft->site, &text)) {
        if (file_name_ends(file->name, ".csv") || file_name_ends(file->name, ".tsv"))
            map_csv_read(draft, text.bytes, options);
        else if (file_name_ends(file->name, ".data"))
            map_data_read(draft, text.bytes, options);
        else if (file_name_ends(file->name, ".txt"))
            map_drawn_read(loader, draft, text.bytes, NULL);
        else
            SITE_ERROR(&draft->site, "this is not a map; a map's name ends in .csv, .data or .txt");
    }
    buf_free(&text);
    for (size_t i = 0; i < size_area(draft->plan.size); i++)
        draft->wall_count += tile_terrain(draft->plan.tiles[i]) == TERRAIN_WALL;
}
