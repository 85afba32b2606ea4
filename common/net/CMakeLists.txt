mischief_module(net USES mischief_base mischief_os PkgConfig::openssl PkgConfig::uv Threads::Threads)
