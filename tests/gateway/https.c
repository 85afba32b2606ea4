/* The certificate of HTTPS: the server's own, or the host's from files. */
#include "common/base/str.h"
#include "common/net/identity.h"
#include "tests/gateway/caller.h"

/* A key and its certificate, which serve as either file. */
static struct buf new_pair(void)
{
    struct buf pair = {0};
    ck_assert(identity_create(&pair, NULL));
    return pair;
}

static struct digest presented(const struct lab *lab, int version_max)
{
    struct caller *caller = caller_connect(lab, true);
    SSL_set_max_proto_version(caller->tls, version_max);
    ck_assert_int_eq(caller_get(caller, "/healthz", ""), 200);
    struct digest fingerprint = identity_fingerprint(SSL_get0_peer_certificate(caller->tls));
    caller_close(caller);
    return fingerprint;
}

static bool is_same(struct digest a, struct digest b)
{
    return crypto_equal(&a, &b, sizeof a);
}

static struct digest pinned(const struct lab *lab)
{
    struct invite invite;
    ck_assert(invite_parse(lab->invite, &invite, NULL));
    return invite.code.fingerprint;
}

START_TEST(by_default_it_is_the_servers_own)
{
    struct lab *lab = arena_open();
    ck_assert(is_same(presented(lab, TLS1_3_VERSION), pinned(lab)));
    ck_assert(is_same(presented(lab, TLS1_2_VERSION), pinned(lab)));
    lab_close(lab);
}

START_TEST(files_are_reloaded_once_they_make_a_pair)
{
    struct buf old = new_pair();
    struct buf renewed = new_pair();
    struct lab *lab = lab_open();
    lab_write(lab, "etc/chain.pem", old.bytes);
    lab_write(lab, "etc/key.pem", old.bytes);
    lab_write(lab, "etc/server.json", "{'certificate': 'chain.pem', 'certificateKey': 'key.pem'}");
    LAB_START(lab, "--config", "etc/server.json");
    struct digest first = presented(lab, 0);
    ck_assert(!is_same(first, pinned(lab)));
    struct caller *ada = caller_connect(lab, true);
    ASSERT_HOLDS(caller_hello(ada, "", "Ada", code_of(lab)), "'welcome'");

    lab_write(lab, "etc/chain.pem", renewed.bytes);
    ck_assert(is_same(presented(lab, 0), first));
    ASSERT_HOLDS(lab_log(lab), "keeping the last certificate");
    lab_write(lab, "etc/key.pem", renewed.bytes);
    ck_assert(!is_same(presented(lab, 0), first));

    caller_send(ada, "{'t':'ping'}\n");
    caller_expect(ada, "'pong'");
    struct peer *terminal = peer_login(lab, "Bob");
    ck_assert(is_same(identity_fingerprint(SSL_get0_peer_certificate(terminal->tls)), pinned(lab)));
    ck_assert_int_eq(LAB_ADMIN(lab, "invite", "--link"), 0);
    ck_assert_ptr_eq(strstr(lab->output.bytes, "https://127.0.0.1:"), lab->output.bytes);
    peer_close(terminal);
    caller_close(ada);
    buf_free(&old);
    buf_free(&renewed);
    lab_close(lab);
}

START_TEST(a_bad_file_is_named_and_nothing_starts)
{
    static const char *const cases[][3] = {
        {"missing", "one", "--certificate: cannot read missing"},
        {"one", "missing", "--certificate-key: cannot read missing"},
        {"junk", "one", "junk holds no certificate"},
        {"one", "junk", "junk holds no private key"},
        {"one", "two", "two is not the key of one"},
    };
    struct buf one = new_pair();
    struct buf two = new_pair();
    struct lab *lab = lab_open();
    lab_write(lab, "one", one.bytes);
    lab_write(lab, "two", two.bytes);
    lab_write(lab, "junk", "-----BEGIN");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_int_eq(LAB_RUN(lab, "--listen", "127.0.0.1", "--port", "0", "--certificate",
                                 cases[i][0], "--certificate-key", cases[i][1]),
                         1);
        ASSERT_HOLDS(lab->output.bytes, cases[i][2]);
    }
    ck_assert_int_eq(LAB_RUN(lab, "--certificate", "one"), 2);
    ASSERT_HOLDS(lab->output.bytes, "give --certificate-key");
    buf_free(&one);
    buf_free(&two);
    lab_close(lab);
}

TEST_MAIN(by_default_it_is_the_servers_own, files_are_reloaded_once_they_make_a_pair,
          a_bad_file_is_named_and_nothing_starts)
