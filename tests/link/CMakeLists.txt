mischief_test(queue USES mischief_link)
