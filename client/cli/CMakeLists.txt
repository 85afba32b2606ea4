mischief_module(client_cli
  SOURCES add_device.c commands.c console.c game.c keyring.c own_server.c play.c question.c relay.c scores.c
          scores_export.c scores_table.c target.c
  USES mischief_link mischief_ui)

add_executable(mischief main.c)
target_link_libraries(mischief PRIVATE mischief_client_cli)
