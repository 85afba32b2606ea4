mischief_module(session USES mischief_proto)
