add_test(NAME walls.includes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/includes ${PROJECT_SOURCE_DIR})
add_test(NAME walls.symbols COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/symbols ${PROJECT_BINARY_DIR})
