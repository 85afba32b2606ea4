# What `cmake --install` and `cpack -G DEB` put where. docs/hosts/install.md is the manual.

set(completions ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

# A program, with its man page, completion and licence, as the package of its name.
function(mischief_install program component)
  install(TARGETS ${program} COMPONENT ${component})
  install(FILES man/${program}.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6 COMPONENT ${component})
  install(FILES completion.bash RENAME ${program} DESTINATION ${completions} COMPONENT ${component})
  install(FILES ${PROJECT_SOURCE_DIR}/LICENSE RENAME copyright
          DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${program} COMPONENT ${component})
endfunction()

mischief_install(mischief client)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/mischief
        COMPONENT client)

if(MISCHIEF_SERVER)
  mischief_install(mischief-server server)
  # The client that SSH guests get is the server's own copy, so the two are always of one release.
  install(TARGETS mischief DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/mischief COMPONENT server)
  install(FILES mischief-server.service mischief-backup.service mischief-backup.timer
          DESTINATION lib/systemd/system COMPONENT server)
  # The programs have these compiled in. The copies are for people to read and start from.
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/data/ DESTINATION ${CMAKE_INSTALL_DATADIR}/mischief
          COMPONENT server)
  install(FILES server.json DESTINATION ${CMAKE_INSTALL_DATADIR}/mischief COMPONENT server)
  install(FILES sysusers.conf RENAME mischief.conf DESTINATION lib/sysusers.d COMPONENT server)
endif()

set(CPACK_GENERATOR DEB)
# Debian requires a name and a mail address. Whoever hands the packages on gives theirs, as for
# Debian's own tools. The project has no address, so the default is in the reserved domain .invalid.
if(DEFINED ENV{DEBFULLNAME} AND DEFINED ENV{DEBEMAIL})
  set(CPACK_PACKAGE_CONTACT "$ENV{DEBFULLNAME} <$ENV{DEBEMAIL}>")
else()
  set(CPACK_PACKAGE_CONTACT "The Mischief project <no-reply@mischief.invalid>")
endif()
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME mischief)
set(CPACK_DEBIAN_CLIENT_PACKAGE_RECOMMENDS mischief-server)
set(CPACK_DEBIAN_CLIENT_DESCRIPTION "The client. A local game needs mischief-server as well.")

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME mischief-server)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The server, with its systemd unit and backup timer.")
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA debian/postinst debian/prerm)
list(TRANSFORM CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
include(CPack)
