mischief_test(os USES mischief_os)
