mischief_module(proto USES mischief_model mischief_text)
