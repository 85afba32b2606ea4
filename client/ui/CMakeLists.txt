mischief_module(ui USES mischief_proto PkgConfig::utf8proc)
