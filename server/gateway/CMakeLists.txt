mischief_module(gateway USES mischief_host mischief_web PkgConfig::zlib)
