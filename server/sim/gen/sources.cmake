# target_sources(mischief_sim PRIVATE gen/...)
