foreach(name playing identity refusals lifetime)
  add_test(NAME ssh.${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()

add_library(test_visitor STATIC visitor.c)
target_link_libraries(test_visitor PUBLIC test_arena PkgConfig::ssh)
mischief_test(misbehaving USES test_visitor)
mischief_test(confinement USES mischief_client_cli test_arena)

if(TARGET test_tab)
  add_executable(test_ssh_puppet puppet.c)
  target_link_libraries(test_ssh_puppet PRIVATE test_tab test_support)
  set_target_properties(test_ssh_puppet PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME ssh.party COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/party ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
                                  $<TARGET_FILE:test_ssh_puppet>)
endif()
