mischief_module(ui USES mischief_proto)
