mischief_module(proto
  SOURCES command_json.c record_json.c replay_chunk.c reply_read.c reply_write.c request.c tolerant.c
          view_read.c view_write.c
  USES mischief_model mischief_text PkgConfig::openssl PkgConfig::zlib)
