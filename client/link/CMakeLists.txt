mischief_module(link USES mischief_net mischief_session)
