mischief_module(os USES mischief_base)
