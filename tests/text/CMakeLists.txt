mischief_test(bytes pass text unicode USES mischief_text)
