mischief_module(server_cli USES mischief_content mischief_gateway mischief_host mischief_league mischief_page
                                mischief_sharing mischief_ssh mischief_store mischief_web PkgConfig::qrencode)

add_executable(mischief-server main.c)
target_link_libraries(mischief-server PRIVATE mischief_server_cli)
# It runs the client for each SSH guest.
add_dependencies(mischief-server mischief)
