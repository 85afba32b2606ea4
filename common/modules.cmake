# mischief_module(NAME [SOURCES file...] [USES target...])
# One module of the architecture, as the static library mischief_NAME. Without SOURCES, it is every
# C file under the calling folder but main.c.
function(mischief_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "" "SOURCES;USES")
  if(NOT module_SOURCES)
    file(GLOB_RECURSE module_SOURCES CONFIGURE_DEPENDS *.c)
    list(FILTER module_SOURCES EXCLUDE REGEX "/main\\.c$")
  endif()
  add_library(mischief_${name} STATIC ${module_SOURCES})
  target_link_libraries(mischief_${name} PUBLIC ${module_USES})
  target_compile_options(mischief_${name} PRIVATE -Wconversion -Wmissing-prototypes)
endfunction()

# mischief_embed(TARGET SYMBOL FOLDER [FILE]...)
# Compiles every file under FOLDER into TARGET, as `const struct embedded_file SYMBOL[]`
# (common/base/embedded.h). Where the build makes the folder, list the files that it will have.
function(mischief_embed target symbol folder)
  set(files ${ARGN})
  if(NOT files)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
  endif()
  set(script ${PROJECT_SOURCE_DIR}/common/embed.cmake)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DSYMBOL=${symbol} -DOUTPUT=${output} -P ${script}
    DEPENDS ${files} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()
