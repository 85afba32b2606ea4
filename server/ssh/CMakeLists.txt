mischief_module(ssh USES mischief_host PkgConfig::ssh)

# libssh would have us use its callbacks, but they must answer at once, and whether a key is known
# takes a question to the store. Its messages can wait, though it marks their accessors deprecated.
target_compile_options(mischief_ssh PRIVATE -Wno-deprecated-declarations)

file(RELATIVE_PATH libexec ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR})
target_compile_definitions(mischief_ssh PRIVATE LIBEXEC_FROM_BIN="${libexec}")
