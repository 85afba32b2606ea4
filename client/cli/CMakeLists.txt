mischief_module(client_cli
  SOURCES add_device.c keyring.c own_server.c question.c scores.c scores_export.c
          scores_table.c target.c
  USES mischief_link)
