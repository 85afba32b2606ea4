foreach(name playing identity refusals lifetime)
  add_test(NAME ssh.${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
