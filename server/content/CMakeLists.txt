mischief_module(content
  SOURCES bundle.c cells.c definition_fields.c definition_kinds.c definitions.c draft.c entity.c
          entity_defs.c entity_types.c field.c file_name.c legend.c levels.c load.c loader.c map.c
          map_csv.c map_data.c map_drawn.c name_index.c pack.c pack_disk.c reach.c report.c rules.c
          site.c survey.c vault.c wall_ids.c
  USES mischief_sim mischief_text)
mischief_embed(mischief_content content_data ${PROJECT_SOURCE_DIR}/data)
