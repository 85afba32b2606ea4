mischief_module(os SOURCES failure.c file.c log.c options.c path.c USES mischief_base)
