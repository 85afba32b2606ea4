mischief_module(text
  SOURCES decode.c json.c json_field.c json_syntax.c json_writer.c name.c suggest.c utf8.c
  USES mischief_base mischief_os PkgConfig::cjson PkgConfig::utf8proc)
