mischief_module(model SOURCES cell_runs.c command.c event.c lobby.c look.c record.c score.c view.c view_diff.c
                USES mischief_base)
