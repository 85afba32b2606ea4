mischief_module(proto
  SOURCES command_json.c record_json.c request.c
  USES mischief_model mischief_text PkgConfig::openssl PkgConfig::zlib)
