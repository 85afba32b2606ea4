mischief_test(base USES mischief_base)
