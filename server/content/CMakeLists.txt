mischief_module(content
  SOURCES bottlenecks.c supply.c bundle.c cells.c definition_fields.c definition_kinds.c definitions.c draft.c entity.c
          entity_defs.c entity_types.c field.c file_name.c key_count.c levels.c load.c loader.c
          map.c map_csv.c map_data.c map_drawn.c map_legend.c name_index.c pack.c pack_disk.c
          report.c rule_parts.c rules.c site.c survey.c unreachable.c vault.c walkthrough.c
          wall_ids.c
  USES mischief_sim mischief_text)
mischief_embed(mischief_content content_data ${PROJECT_SOURCE_DIR}/data)
