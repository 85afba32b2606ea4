# The tests that ask a router for a port are not here: tests/sharing/run gives them a network.
mischief_test(parsing tunnel USES mischief_sharing test_loopback)
mischief_test(server USES test_lab)
