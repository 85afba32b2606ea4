mischief_module(store
  SOURCES accounts.c backup.c contents.c db.c folder.c former_names.c
          highscores.c import.c job.c queries.c
          ranking.c read_board.c read_player.c read_story.c reader.c replays.c run_list.c run_load.c runs.c
          schema.c scores.c settings.c squeeze.c statement.c store.c writer.c
  USES mischief_model mischief_os mischief_text PkgConfig::openssl PkgConfig::sqlite PkgConfig::uv
       PkgConfig::zlib)
mischief_embed(mischief_store store_migrations ${CMAKE_CURRENT_SOURCE_DIR}/migrations)
