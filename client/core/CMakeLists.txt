mischief_module(core USES mischief_session mischief_ui)
