mischief_module(web
  SOURCES api.c arguments.c door.c html.c http.c lines.c page_board.c page_map.c page_parts.c
          page_player.c page_story.c site.c web.c
  USES mischief_store mischief_proto PkgConfig::websockets)
mischief_embed(mischief_web web_files ${CMAKE_CURRENT_SOURCE_DIR}/static)
