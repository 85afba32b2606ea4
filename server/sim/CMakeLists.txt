mischief_module(sim SOURCES defs.c terrain.c USES mischief_model)
include(gen/sources.cmake)
