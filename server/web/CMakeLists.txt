mischief_module(web USES mischief_store mischief_proto PkgConfig::websockets)
mischief_embed(mischief_web web_files ${CMAKE_CURRENT_SOURCE_DIR}/static)
