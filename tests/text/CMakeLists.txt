mischief_test(text unicode USES mischief_text)
