#include "client/cli/keyring.h"

#include <stdlib.h>

#include "common/base/str.h"
#include "common/os/file.h"
#include "common/os/path.h"
#include "common/text/json_field.h"
#include "common/text/json_writer.h"
#include "common/text/name.h"
#include "common/text/native/text_file.h"

enum { FORMAT_VERSION = 1, NAME_HASH_DIGITS = 32 };

static char *server_path(const char *folder, const struct digest *server, const char *file)
{
    char hex[DIGEST_HEX_BYTES];
    crypto_to_hex(server->bytes, DIGEST_BYTES, hex);
    struct buf path = {0};
    buf_format(&path, "%s/servers/%s/%s.json", folder, hex, file);
    return buf_take(&path);
}

/* FAT and Windows shares allow no colon in a name, so there a pin has a plus sign for each. */
static char *spell_pin_path(const char *folder, const struct address *address, char colon)
{
    char text[ADDRESS_TEXT_BYTES_MAX];
    for (char *at = address_format(address, text); *at; at++)
        if (*at == ':')
            *at = colon;
    struct buf path = {0};
    buf_format(&path, "%s/addresses/%s.json", folder, text);
    return buf_take(&path);
}

static char *pin_path(const char *folder, const struct address *address)
{
    char *path = spell_pin_path(folder, address, '+');
    if (file_exists(path))
        return path;
    free(path);
    return spell_pin_path(folder, address, ':');
}

/* By a hash, so that every spelling of the name finds it, on any file system. */
static char *name_path(const char *folder, const struct digest *server, const char *kind,
                       const char *name)
{
    char *folded = name_key(name);
    struct digest hash = crypto_digest(folded, strlen(folded));
    free(folded);
    char hex[DIGEST_HEX_BYTES];
    crypto_to_hex(hash.bytes, DIGEST_BYTES, hex);
    char file[WORD_BYTES + NAME_HASH_DIGITS];
    STR_FORMAT(file, "%s-%.*s", kind, NAME_HASH_DIGITS, hex);
    return server_path(folder, server, file);
}

/* Leaves "" unless the file is sound. */
static void read_fact(const char *path, const char *key, char *value, size_t capacity)
{
    struct json_node *root = json_read_file(path, NULL);
    const char *text = "";
    json_get_string(root, key, JSON_OPTIONAL, &text, NULL);
    if (!str_copy(value, capacity, text))
        value[0] = '\0';
    json_free(root);
}

/* `name` is for a person who looks through the files, and may be null. */
static void format_fact(struct buf *text, const char *key, const char *value, const char *name)
{
    json_open_object(text, NULL);
    json_put_int(text, "version", FORMAT_VERSION);
    if (name)
        json_put_string(text, "name", name);
    json_put_string(text, key, value);
    json_close_object(text);
    buf_add_char(text, '\n');
}

static bool make_room_for(const char *path, struct failure *failure)
{
    char *parent = path_parent(path);
    bool made = path_make_private_folder(parent, failure);
    free(parent);
    return made;
}

/* These two take over `path`. */
static void recall(char *path, const char *key, char *value, size_t capacity)
{
    read_fact(path, key, value, capacity);
    free(path);
}

static void note(char *path, const char *key, const char *value)
{
    /* A write waits for the disk, and most would change nothing. */
    char known[ADDRESS_TEXT_BYTES_MAX];
    read_fact(path, key, known, sizeof known);
    if (!str_equal(known, value) && make_room_for(path, NULL)) {
        struct buf text = {0};
        format_fact(&text, key, value, NULL);
        file_write(path, text.bytes, text.size, 0600, NULL);
        buf_free(&text);
    }
    free(path);
}

void keyring_remembered(const char *folder, char address[static ORIGIN_TEXT_BYTES_MAX])
{
    recall(path_join(folder, "remembered.json"), "address", address, ORIGIN_TEXT_BYTES_MAX);
}

void keyring_remember(const char *folder, const struct address *address, bool is_https)
{
    char text[ORIGIN_TEXT_BYTES_MAX];
    if (is_https)
        origin_format(&(struct origin){.secure = true, .address = *address}, text);
    else
        address_format(address, text);
    note(path_join(folder, "remembered.json"), "address", text);
}

void keyring_name(const char *folder, const struct digest *server, char name[static NAME_BYTES])
{
    recall(server_path(folder, server, "name"), "name", name, NAME_BYTES);
    if (!name_check(name, NULL))
        name[0] = '\0';
}

void keyring_set_name(const char *folder, const struct digest *server, const char *name)
{
    note(server_path(folder, server, "name"), "name", name);
}

void keyring_invite(const char *folder, const struct digest *server, char code[static LINE_BYTES])
{
    recall(server_path(folder, server, "invite"), "code", code, LINE_BYTES);
}

void keyring_set_invite(const char *folder, const struct invite_code *code)
{
    char text[INVITE_CODE_BYTES];
    note(server_path(folder, &code->fingerprint, "invite"), "code", invite_code_format(code, text));
}

bool keyring_pin(const char *folder, const struct address *address, struct digest *server)
{
    char hex[DIGEST_HEX_BYTES];
    recall(pin_path(folder, address), "fingerprint", hex, sizeof hex);
    return crypto_from_hex(hex, server->bytes, DIGEST_BYTES);
}

void keyring_set_pin(const char *folder, const struct address *address, const struct digest *server)
{
    char hex[DIGEST_HEX_BYTES];
    crypto_to_hex(server->bytes, DIGEST_BYTES, hex);
    note(pin_path(folder, address), "fingerprint", hex);
    struct digest pinned;
    if (!keyring_pin(folder, address, &pinned))
        note(spell_pin_path(folder, address, '+'), "fingerprint", hex);
}

bool keyring_check_pin(const char *folder, const struct address *address,
                       const struct digest *server, struct failure *failure)
{
    char *path = pin_path(folder, address);
    char text[ADDRESS_TEXT_BYTES_MAX];
    struct digest pinned;
    bool trusted = true;
    if (!file_exists(path))
        keyring_set_pin(folder, address, server);
    else if (!keyring_pin(folder, address, &pinned))
        trusted = FAIL(failure, "%s is damaged; join with an invite, or delete that file", path);
    else if (!crypto_equal(&pinned, server, sizeof pinned))
        trusted = FAIL(failure,
                       "the certificate of %s has changed since you last connected, so this may be "
                       "an impostor, and nothing was sent to it. If the host has set up a new "
                       "server or replaced its key, ask for its invite or your link and run "
                       "'mischief INVITE', or delete %s",
                       address_format(address, text), path);
    free(path);
    return trusted;
}

static bool make_key(const char *path, const char *name, struct failure *failure)
{
    uint8_t secret[KEY_HEX_DIGITS / 2];
    char key[KEY_HEX_BYTES];
    crypto_random(secret, sizeof secret);
    crypto_to_hex(secret, sizeof secret, key);
    struct buf text = {0};
    format_fact(&text, "key", key, name);
    bool made =
        make_room_for(path, failure) && file_create(path, text.bytes, text.size, 0600, failure);
    buf_free(&text);
    /* Another client may have been quicker, and then its key is the one. */
    return made || file_exists(path);
}

bool keyring_key(const char *folder, const struct digest *server, const char *name,
                 char key[static KEY_HEX_BYTES], struct failure *failure)
{
    char *path = name_path(folder, server, "key", name);
    bool found = file_exists(path) || make_key(path, name, failure);
    if (found) {
        uint8_t secret[KEY_HEX_DIGITS / 2];
        read_fact(path, "key", key, KEY_HEX_BYTES);
        found = crypto_from_hex(key, secret, sizeof secret) ||
                FAIL(failure,
                     "your key in %s is damaged or unreadable; restore it, or move it away "
                     "and give your pass or ask the host for a link to your name",
                     path);
    }
    free(path);
    return found;
}

void keyring_pass(const char *folder, const struct digest *server, const char *name,
                  char pass[static PASS_BYTES])
{
    char text[LINE_BYTES];
    recall(name_path(folder, server, "pass", name), "pass", text, sizeof text);
    pass_parse(text, pass, NULL);
}

void keyring_set_pass(const char *folder, const struct digest *server, const char *name,
                      const char *pass)
{
    note(name_path(folder, server, "pass", name), "pass", pass);
}

static bool write_key(const char *path, const char *name, const char *key)
{
    struct buf text = {0};
    format_fact(&text, "key", key, name);
    bool written = file_write(path, text.bytes, text.size, 0600, NULL);
    buf_free(&text);
    return written;
}

bool keyring_copy_key(const char *folder, const struct digest *server, const char *old_name,
                      const char *new_name)
{
    char key[KEY_HEX_BYTES];
    if (!keyring_key(folder, server, old_name, key, NULL))
        return false;
    char *path = name_path(folder, server, "key", new_name);
    char displaced[KEY_HEX_BYTES];
    read_fact(path, "key", displaced, sizeof displaced);
    struct buf aside = {0};
    buf_format(&aside, "%s.old", path);
    bool copied = str_equal(displaced, key) ||
                  ((!*displaced || write_key(aside.bytes, new_name, displaced)) &&
                   write_key(path, new_name, key));
    buf_free(&aside);
    free(path);
    return copied;
}
