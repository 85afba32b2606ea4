mischief_module(model USES mischief_base)
