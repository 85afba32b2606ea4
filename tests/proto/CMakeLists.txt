mischief_test(proto USES mischief_proto)
