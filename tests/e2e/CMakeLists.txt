add_executable(test_e2e_bad_network bad_network.c)
target_link_libraries(test_e2e_bad_network PRIVATE test_network)
set_target_properties(test_e2e_bad_network PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

foreach(name party local refusals terminals keyboard devices passes network hosting)
  add_test(NAME e2e.${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
                   $<TARGET_FILE:test_e2e_bad_network>)
endforeach()
