mischief_module(store USES mischief_model mischief_os mischief_text PkgConfig::openssl PkgConfig::sqlite PkgConfig::uv
       PkgConfig::zlib)
mischief_embed(mischief_store store_migrations ${CMAKE_CURRENT_SOURCE_DIR}/migrations)
