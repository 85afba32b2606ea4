target_sources(mischief_sim PRIVATE
               gen/canvas.c gen/doors.c gen/gen.c gen/stock.c gen/style_burrows.c
               gen/style_machinery.c gen/style_rooms.c gen/tunnels.c gen/vaults.c)
