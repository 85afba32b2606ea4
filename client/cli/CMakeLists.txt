mischief_module(client_cli USES mischief_link mischief_tty)

add_executable(mischief main.c)
target_link_libraries(mischief PRIVATE mischief_client_cli)
