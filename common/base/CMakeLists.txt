mischief_module(base)
