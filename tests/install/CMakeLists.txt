add_test(NAME install.packages COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packages)
