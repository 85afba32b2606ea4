mischief_module(link USES mischief_net mischief_proto Threads::Threads)
