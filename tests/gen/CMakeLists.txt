mischief_test(floors USES test_campaigns)
