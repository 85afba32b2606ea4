mischief_module(base SOURCES buf.c geom.c hash.c mem.c rng.c str.c vec.c)
