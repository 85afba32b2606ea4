mischief_module(save USES mischief_sim)
