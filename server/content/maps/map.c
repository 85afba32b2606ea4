#include "server/content/maps/map.h"

#include <string.h>

#include "server/content/bundles/file_name.h"

/* Tiled's own formats are text, so they may turn up under any name. */
static bool is_tiled_xml(const char *text)
{
    return text[strspn(text, " \t\n")] == '<' && strstr(text, "<map ") && strstr(text, "</map>");
}

static bool is_tiled_json(const char *text)
{
    return text[strspn(text, " \t\n")] == '{' && strstr(text, "\"tilewidth\"");
}

static void read_text(struct load_context *context, struct plan_builder *builder,
                      struct bundle_entry *file, char *text, const struct map_options *options)
{
    const char *name = file->name;
    if (context->bundle_version >= 2 && is_tiled_xml(text))
        REPORT_ERROR(&builder->where, "this is %s", file_name_export_hint(".tmx"));
    else if (context->bundle_version >= 2 && (file_name_is_tiled(name) || is_tiled_json(text)))
        map_tiled_read(context, builder, file, options);
    else if (file_name_ends(name, ".csv") || file_name_ends(name, ".tsv"))
        map_csv_read(context, builder, text, options);
    else if (file_name_ends(name, ".data"))
        map_data_read(builder, text, options);
    else if (file_name_ends(name, ".txt"))
        map_drawn_read(context, builder, text, NULL);
    else
        REPORT_ERROR(
            &builder->where,
            "this is not a map, whose name ends in .csv, .tmj, .data or .txt; save it as CSV");
}

void map_read(struct load_context *context, struct plan_builder *builder, struct bundle_entry *file,
              const struct map_options *options)
{
    builder->where = context_locate_file(context, file);
    struct buf text = {0};
    if (file_name_export_hint(file->name))
        REPORT_ERROR(&builder->where, "this is %s", file_name_export_hint(file->name));
    else if (context_read_text(context, file, &builder->where, &text))
        read_text(context, builder, file, text.bytes, options);
    buf_free(&text);
    for (size_t i = 0; i < size_area(builder->plan.size); i++)
        builder->wall_count += tile_terrain(builder->plan.tiles[i]) == TERRAIN_WALL;
}
