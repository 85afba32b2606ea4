mischief_module(text USES mischief_base mischief_os PkgConfig::cjson PkgConfig::utf8proc)
