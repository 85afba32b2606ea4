add_test(NAME walls.includes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/includes ${PROJECT_SOURCE_DIR})
add_test(NAME walls.links COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/links ${PROJECT_SOURCE_DIR})
add_test(NAME walls.symbols COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/symbols ${PROJECT_BINARY_DIR})
add_test(NAME walls.client_core COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/client_core ${PROJECT_SOURCE_DIR}
         ${PROJECT_BINARY_DIR})

file(GLOB layer_files CONFIGURE_DEPENDS layers/*)
foreach(layers IN LISTS layer_files)
  cmake_path(GET layers FILENAME module)
  add_test(NAME walls.one_way.${module} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/one_way
           ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${layers})
endforeach()
