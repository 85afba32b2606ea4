mischief_test(floors USES mischief_content)
