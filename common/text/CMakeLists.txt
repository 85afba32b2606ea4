mischief_module(text USES mischief_base mischief_os PkgConfig::cjson PkgConfig::openssl
                PkgConfig::utf8proc PkgConfig::zlib)
