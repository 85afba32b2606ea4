# mischief_page holds the browser client's files, as the table `page_files`: those in page/, and
# core.wasm. Without a toolchain for WebAssembly the table is empty, and the server says so.
include(toolchain.cmake)

set(served ${CMAKE_CURRENT_BINARY_DIR}/served)
set(served_files "")

if(MISCHIEF_BROWSER AND MISCHIEF_WASM_WORKS)
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  foreach(module base model text proto session ui core)
    get_target_property(module_sources mischief_${module} SOURCES)
    list(FILTER module_sources EXCLUDE REGEX "/text/native/[^/]*$")
    list(APPEND sources ${module_sources})
  endforeach()

  set(options -std=c11 -Os -Wall -Wextra -Wconversion -I${PROJECT_SOURCE_DIR} -D_DEFAULT_SOURCE
              "-DMISCHIEF_VERSION=\"${PROJECT_VERSION}\"" -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
  if(MISCHIEF_WERROR)
    list(APPEND options -Werror)
  endif()
  foreach(source IN LISTS sources)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
    string(REPLACE "/" "-" object ${name}.o)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${object})
    add_custom_command(
      OUTPUT ${object}
      COMMAND ${wasm_compile} ${options} -MD -MF ${object}.d -c ${source} -o ${object}
      DEPENDS ${source}
      DEPFILE ${object}.d
      COMMENT "Building ${name} for WebAssembly"
      VERBATIM)
    list(APPEND objects ${object})
  endforeach()

  # With the stack first in memory, an overflow traps instead of overwriting the data.
  add_custom_command(
    OUTPUT ${served}/core.wasm
    COMMAND ${wasm_compile} -mexec-model=reactor ${objects} -o ${served}/core.wasm
            -Wl,--strip-all,--stack-first,-z,stack-size=1048576,--export=free
    DEPENDS ${objects}
    COMMENT "Linking core.wasm"
    VERBATIM)
  list(APPEND served_files ${served}/core.wasm)

  file(GLOB names CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/page page/*)
  foreach(name IN LISTS names)
    configure_file(page/${name} ${served}/${name} COPYONLY)
    list(APPEND served_files ${served}/${name})
  endforeach()
endif()

# What an earlier build left there would be served too.
file(MAKE_DIRECTORY ${served})
file(GLOB stale ${served}/*)
list(REMOVE_ITEM stale "" ${served_files})
if(stale)
  file(REMOVE ${stale} ${CMAKE_CURRENT_BINARY_DIR}/page_files.c)
endif()

add_library(mischief_page STATIC)
mischief_embed(mischief_page page_files ${served} ${served_files})
