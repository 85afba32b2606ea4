mischief_module(save SOURCES characters.c codec.c entry.c floors.c snapshot.c USES mischief_sim)
