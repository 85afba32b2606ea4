mischief_module(host
  SOURCES admin.c admin_players.c admin_socket.c admin_wire.c boards.c bucket.c catalogue.c
          character_limit.c chat.c
          connection.c dispatch.c ending.c errand.c fair_queue.c
          host.c invites.c listener.c lobby.c login.c
          news.c output.c party.c play.c reach.c recording.c rota.c run.c run_load.c seat.c start.c
          table.c trouble.c views.c visitor.c watch.c
  USES mischief_content mischief_net mischief_os mischief_proto mischief_save mischief_store)
