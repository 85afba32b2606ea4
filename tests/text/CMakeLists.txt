mischief_test(text USES mischief_text)
