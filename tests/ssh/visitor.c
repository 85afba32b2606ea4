#include "tests/ssh/visitor.h"

#include "tests/support/suite.h"

ssh_session visitor_new_session(const struct lab *lab)
{
    struct invite invite;
    char user[INVITE_CODE_BYTES];
    ck_assert(invite_parse(lab->invite, &invite, NULL));
    ssh_session session = ssh_new();
    ssh_options_set(session, SSH_OPTIONS_PROCESS_CONFIG, &(bool){false});
    ssh_options_set(session, SSH_OPTIONS_SSH_DIR, lab->folder);
    ssh_options_set(session, SSH_OPTIONS_HOST, lab->address.host);
    ssh_options_set(session, SSH_OPTIONS_PORT, &lab->address.port);
    ssh_options_set(session, SSH_OPTIONS_USER, invite_secret_format(&invite.code, user));
    ssh_options_set(session, SSH_OPTIONS_TIMEOUT, &(long){60});
    return session;
}

struct visitor visitor_connect(struct lab *lab)
{
    struct visitor visitor = {.session = visitor_new_session(lab)};
    ck_assert_msg(ssh_connect(visitor.session) == SSH_OK, "%s", ssh_get_error(visitor.session));
    ck_assert_int_eq(ssh_pki_generate(SSH_KEYTYPE_ED25519, 0, &visitor.key), SSH_OK);
    return visitor;
}

struct visitor visitor_open(struct lab *lab)
{
    struct visitor visitor = visitor_connect(lab);
    ck_assert_int_eq(ssh_userauth_publickey(visitor.session, NULL, visitor.key), SSH_AUTH_SUCCESS);
    visitor.channel = ssh_channel_new(visitor.session);
    ck_assert_int_eq(ssh_channel_open_session(visitor.channel), SSH_OK);
    ck_assert_int_eq(ssh_channel_request_pty_size(visitor.channel, "vt100", 80, 24), SSH_OK);
    return visitor;
}

struct visitor visitor_log_in(struct lab *lab, const char *name)
{
    struct visitor visitor = visitor_open(lab);
    ck_assert_int_eq(ssh_channel_request_shell(visitor.channel), SSH_OK);
    visitor_await(&visitor, "your name");
    visitor_type(&visitor, name);
    visitor_type(&visitor, "\r");
    visitor_await(&visitor, "Leaderboard");
    return visitor;
}

void visitor_close(struct visitor *visitor)
{
    ssh_free(visitor->session);
    ssh_key_free(visitor->key);
    buf_free(&visitor->heard);
}

void visitor_type(struct visitor *visitor, const char *keys)
{
    uint32_t size = (uint32_t)strlen(keys);
    ck_assert_int_eq(ssh_channel_write(visitor->channel, keys, size), size);
}

void visitor_await(struct visitor *visitor, const char *text)
{
    while (!strstr(buf_text(&visitor->heard), text)) {
        char bytes[16 << 10];
        int got = ssh_channel_read(visitor->channel, bytes, sizeof bytes, false);
        ck_assert_msg(got > 0, "\"%s\" never came", text);
        for (int i = 0; i < got; i++)
            if (bytes[i]) /* A slow terminal is sent NULs as padding. */
                buf_add_char(&visitor->heard, bytes[i]);
    }
    buf_free(&visitor->heard);
}

int visitor_exit_status(struct visitor *visitor)
{
#if LIBSSH_VERSION_INT >= SSH_VERSION_INT(0, 11, 0)
    uint32_t status;
    bool is_known = ssh_channel_get_exit_state(visitor->channel, &status, NULL, NULL) == SSH_OK;
    return is_known ? (int)status : -1;
#else
    return ssh_channel_get_exit_status(visitor->channel);
#endif
}
