if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()

add_executable(mischief-floor floor.c process.c)
target_link_libraries(mischief-floor PRIVATE mischief_net mischief_os PkgConfig::sqlite)

add_executable(mischief-bench footprint.c keys.c load.c main.c process.c rig.c)
target_link_libraries(mischief-bench PRIVATE mischief_drivers PkgConfig::sqlite util)
add_dependencies(mischief-bench mischief mischief-server mischief-floor)
