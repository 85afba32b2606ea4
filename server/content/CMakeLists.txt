mischief_module(content USES mischief_sim mischief_text)
mischief_embed(mischief_content content_data ${PROJECT_SOURCE_DIR}/data)
