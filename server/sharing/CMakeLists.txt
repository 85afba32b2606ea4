# libnatpmp has no pkg-config file on Debian.
find_path(natpmp_headers natpmp.h REQUIRED)
find_library(natpmp_library natpmp REQUIRED)
pkg_check_modules(miniupnpc REQUIRED IMPORTED_TARGET miniupnpc>=2)

mischief_module(sharing USES mischief_host PkgConfig::miniupnpc ${natpmp_library})
target_include_directories(mischief_sharing SYSTEM PRIVATE ${natpmp_headers})
