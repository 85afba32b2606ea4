mischief_module(net
  SOURCES address.c crypto.c identity.c invite.c net.c stream.c stream_input.c
  USES mischief_base mischief_os PkgConfig::openssl PkgConfig::uv)
