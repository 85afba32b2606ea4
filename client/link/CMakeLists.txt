mischief_module(link SOURCES act_queue.c ask.c link.c lookup.c session.c
                USES mischief_net mischief_proto Threads::Threads)
