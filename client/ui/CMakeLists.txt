mischief_module(ui
  SOURCES
    bindings.c canvas.c description.c flash.c hover.c input.c key.c key_decoder.c key_sequence.c
    keyboard_layout.c line_edit.c
    list.c message_log.c palette.c pen.c pilot.c prompt.c scene.c session.c settings.c
    settings_keys.c style.c terminal.c tips.c ui.c viewport.c
    panes/chart.c panes/game.c panes/glyph.c panes/keys_line.c panes/layout.c panes/logo.c
    panes/look_box.c panes/map.c panes/messages.c panes/score_rows.c panes/sidebar.c
    panes/status_line.c
    screens/character.c screens/cursor.c screens/ending.c screens/game_menu.c screens/help.c
    screens/history.c screens/lobby.c screens/menu.c screens/name.c screens/overview.c
    screens/pack.c screens/pager.c screens/party_menu.c screens/play.c screens/replay.c
    screens/run_form.c screens/table.c screens/table_filter.c
  USES mischief_model mischief_text PkgConfig::ncurses PkgConfig::utf8proc)

# Its pkg-config file sets an older _XOPEN_SOURCE than ours.
get_target_property(ncurses_options PkgConfig::ncurses INTERFACE_COMPILE_OPTIONS)
if(ncurses_options)
  list(FILTER ncurses_options EXCLUDE REGEX "_XOPEN_SOURCE")
  set_target_properties(PkgConfig::ncurses PROPERTIES INTERFACE_COMPILE_OPTIONS "${ncurses_options}")
endif()
