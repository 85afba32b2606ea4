/* The forms of map. Each reader overwrites its decoded `text`, and gives the builder its tiles, or
 * reports why not. */
#pragma once

#include "server/content/entities/builder.h"

/* Picks the reader by the file's extension. */
void map_read(struct load_context *context, struct plan_builder *builder, struct bundle_entry *file,
              const struct map_options *options);

/* Of codes and phrases, or a layer from Tiled. */
void map_csv_read(struct load_context *context, struct plan_builder *builder, char *text,
                  const struct map_options *options);
/* Tiled's JSON, with its objects. This one reads the file itself. */
void map_tiled_read(struct load_context *context, struct plan_builder *builder,
                    struct bundle_entry *file, const struct map_options *options);
void map_data_read(struct plan_builder *builder, char *text, const struct map_options *options);
/* Its legend adds entities too. `header` takes the "key: value" lines, and may be null. */
void map_drawn_read(struct load_context *context, struct plan_builder *builder, char *text,
                    struct json_node *header);
