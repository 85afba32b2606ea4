# Looks for a Clang that can link for WASI. Sets MISCHIEF_WASM_WORKS, and `wasm_compile` to the
# command. A failure is not remembered, so a toolchain that is installed later is found.
option(MISCHIEF_BROWSER "Build the browser client, where there is a toolchain for it" ON)
if(NOT MISCHIEF_BROWSER)
  return()
endif()

find_program(MISCHIEF_WASM_CLANG clang DOC "The Clang that builds the browser client")
# Debian's Clang finds the WASI C library by itself. Other systems keep it in a folder of its own.
find_path(MISCHIEF_WASI_SYSROOT NAMES lib/wasm32-wasi/libc.a NO_DEFAULT_PATH
          PATHS /usr/share/wasi-sysroot /usr/wasm32-wasi /opt/wasi-sdk/share/wasi-sysroot
          DOC "The WASI C library, where Clang does not find it by itself")

set(wasm_compile ${MISCHIEF_WASM_CLANG} --target=wasm32-wasi)
if(MISCHIEF_WASI_SYSROOT)
  list(APPEND wasm_compile --sysroot=${MISCHIEF_WASI_SYSROOT})
endif()

set(works FALSE)
if(MISCHIEF_WASM_CLANG)
  set(probe ${CMAKE_CURRENT_BINARY_DIR}/probe)
  file(WRITE ${probe}.c "#include <stdlib.h>\nvoid *probe(void) { return malloc(1); }\n")
  execute_process(COMMAND ${wasm_compile} -mexec-model=reactor ${probe}.c -o ${probe}.wasm
                  RESULT_VARIABLE status OUTPUT_FILE ${probe}.log ERROR_FILE ${probe}.log)
  if(status EQUAL 0)
    set(works TRUE)
  endif()
endif()
set(MISCHIEF_WASM_WORKS ${works} CACHE INTERNAL "Whether the browser client can be built")
if(NOT works)
  message(STATUS "Building without the browser client, which needs Clang, LLD and the WASI C "
                 "library: the `browser` rows of deploy/packages")
endif()
