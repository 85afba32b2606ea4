foreach(name playing identity refusals lifetime)
  add_test(NAME ssh.${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()

add_library(test_visitor STATIC visitor.c)
target_link_libraries(test_visitor PUBLIC test_arena PkgConfig::ssh)
mischief_test(misbehaving USES test_visitor)
mischief_test(confinement USES mischief_client_cli test_arena)

if(TARGET mischief-puppet)
  add_test(NAME ssh.party COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/party ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endif()
