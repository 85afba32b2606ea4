mischief_test(bytes text unicode USES mischief_text)
