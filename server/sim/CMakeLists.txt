mischief_module(sim USES mischief_model)
