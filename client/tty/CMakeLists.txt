mischief_module(tty USES mischief_core PkgConfig::ncurses PkgConfig::uv)

# Its pkg-config file sets an older _XOPEN_SOURCE than ours.
get_target_property(ncurses_options PkgConfig::ncurses INTERFACE_COMPILE_OPTIONS)
if(ncurses_options)
  list(FILTER ncurses_options EXCLUDE REGEX "_XOPEN_SOURCE")
  set_target_properties(PkgConfig::ncurses PROPERTIES INTERFACE_COMPILE_OPTIONS "${ncurses_options}")
endif()
