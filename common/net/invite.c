#include "common/net/invite.h"

#include <strings.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/net/origin.h"

#define SCHEME "mischief://"
#define PASTE_AGAIN "copy the whole invite again, or ask the host for it"

enum { VERSION = '1', SHORT_VERSION = 's', DIGIT_BITS = 5, CHECKSUM_BYTES = 2 };

/* Crockford's digits: no letter that reads as another, and nothing that a shell, a chat program's
 * markup or a double click treats specially. */
static const char digits[] = "0123456789abcdefghjkmnpqrstvwxyz";

struct payload {
    struct invite_code code;
    uint8_t checksum[CHECKSUM_BYTES];
};
_Static_assert(sizeof(struct payload) * 8 == (size_t)(INVITE_CODE_LENGTH - 1) * DIGIT_BITS,
               "the digits hold the payload exactly");

static struct payload payload_of(const struct invite_code *code)
{
    struct payload payload = {.code = *code};
    struct digest digest = crypto_digest(code, sizeof *code);
    memcpy(payload.checksum, digest.bytes, CHECKSUM_BYTES);
    return payload;
}

/* The last byte only fills the last digit. */
struct short_payload {
    uint8_t secret[INVITE_SECRET_BYTES];
    uint8_t checksum[CHECKSUM_BYTES];
    uint8_t padding;
};

static struct short_payload short_payload_of(const uint8_t secret[static INVITE_SECRET_BYTES])
{
    struct short_payload payload = {0};
    memcpy(payload.secret, secret, INVITE_SECRET_BYTES);
    memcpy(payload.checksum, crypto_digest(secret, INVITE_SECRET_BYTES).bytes, CHECKSUM_BYTES);
    return payload;
}

static char *write_code(char version, const void *payload, int length, char *text)
{
    const uint8_t *next = payload;
    unsigned pool = 0;
    int pooled = 0;
    text[0] = version;
    for (int i = 1; i < length; i++) {
        if (pooled < DIGIT_BITS) {
            pool = pool << 8 | *next++;
            pooled += 8;
        }
        pooled -= DIGIT_BITS;
        text[i] = digits[(pool >> pooled) % (1U << DIGIT_BITS)];
    }
    text[length] = '\0';
    return text;
}

char *invite_code_format(const struct invite_code *code, char text[static INVITE_CODE_BYTES])
{
    struct payload payload = payload_of(code);
    return write_code(VERSION, &payload, INVITE_CODE_LENGTH, text);
}

char *invite_secret_format(const struct invite_code *code, char text[static INVITE_CODE_BYTES])
{
    struct short_payload payload = short_payload_of(code->secret);
    return write_code(SHORT_VERSION, &payload, INVITE_SHORT_CODE_LENGTH, text);
}

char *invite_format(const struct invite *invite, char text[static INVITE_TEXT_BYTES_MAX])
{
    char address[ADDRESS_TEXT_BYTES_MAX];
    char code[INVITE_CODE_BYTES];
    str_format(text, INVITE_TEXT_BYTES_MAX, SCHEME "%s/%s",
               address_format(&invite->address, address), invite_code_format(&invite->code, code));
    return text;
}

/* The digit that was meant, or -1. */
static int digit_value(char character)
{
    int lower = character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
    if (lower == 'o')
        return 0;
    if (lower == 'i' || lower == 'l')
        return 1;
    const char *found = lower ? strchr(digits, lower) : NULL;
    return found ? (int)(found - digits) : -1;
}

static bool read_digits(const char *text, void *payload)
{
    uint8_t *next = payload;
    unsigned pool = 0;
    int pooled = 0;
    for (; *text; text++) {
        int value = digit_value(*text);
        if (value < 0)
            return false;
        pool = pool << DIGIT_BITS | (unsigned)value;
        pooled += DIGIT_BITS;
        if (pooled >= 8) {
            pooled -= 8;
            *next++ = (uint8_t)(pool >> pooled);
        }
    }
    return true;
}

static bool parse_short_code(const char *text, struct invite_code *code)
{
    struct short_payload payload = {0};
    if (strlen(text) != INVITE_SHORT_CODE_LENGTH ||
        digit_value(text[0]) != digit_value(SHORT_VERSION) || !read_digits(text + 1, &payload) ||
        memcmp(payload.checksum, short_payload_of(payload.secret).checksum, CHECKSUM_BYTES) != 0)
        return false;
    *code = (struct invite_code){0};
    memcpy(code->secret, payload.secret, sizeof code->secret);
    return true;
}

bool invite_secret_parse(const char *text, struct invite_code *code)
{
    return parse_short_code(text, code) || invite_code_parse(text, code, NULL);
}

bool invite_code_parse(const char *text, struct invite_code *code, struct failure *failure)
{
    size_t length = strlen(text);
    if (parse_short_code(text, &(struct invite_code){0}))
        return FAIL(failure, "that short code works only in a browser or with ssh, since it does "
                             "not say which server to trust; ask the host for the whole link");
    if (length < INVITE_CODE_LENGTH)
        return FAIL(failure,
                    "the invite is cut short: its code has %zu of %d characters; " PASTE_AGAIN,
                    length, INVITE_CODE_LENGTH);
    if (text[0] > VERSION && text[0] <= '9')
        return FAIL(failure, "the invite is mistyped, or comes from a newer Mischief; copy it "
                             "again, and if this persists, upgrade");
    if (length > INVITE_CODE_LENGTH)
        return FAIL(failure, "the invite's code has extra characters; " PASTE_AGAIN);

    struct payload payload = {0};
    bool readable = digit_value(text[0]) == digit_value(VERSION) && read_digits(text + 1, &payload);
    struct payload sound = payload_of(&payload.code);
    if (!readable || memcmp(payload.checksum, sound.checksum, CHECKSUM_BYTES) != 0)
        return FAIL(failure, "the invite's code is mistyped; " PASTE_AGAIN);
    *code = payload.code;
    return true;
}

static const struct {
    const char *prefix;
    int port;
} schemes[] = {
    [INVITE_DIRECT] = {SCHEME, DEFAULT_PORT},
    [INVITE_HTTP] = {"http://", HTTP_PORT},
    [INVITE_HTTPS] = {"https://", HTTPS_PORT},
};

/* What follows the scheme, or null. A phone may have given it a capital. */
static const char *after_scheme(const char *text, enum invite_scheme *scheme)
{
    for (size_t i = 0; i < COUNT_OF(schemes); i++) {
        size_t length = strlen(schemes[i].prefix);
        for (const char *at = text; *at; at++) {
            if (strncasecmp(at, schemes[i].prefix, length) == 0) {
                *scheme = (enum invite_scheme)i;
                return at + length;
            }
        }
    }
    return NULL;
}

bool invite_is_meant(const char *text)
{
    return after_scheme(text, &(enum invite_scheme){0}) ||
           (strchr(text, '/') && !strstr(text, "://"));
}

/* The letters and digits at `text`. A code that is not whole yet goes on past white space, since
 * a narrow window wraps it. One character too many is kept, to be complained of. */
static void gather_code(const char *text, char code[static INVITE_CODE_BYTES + 1])
{
    size_t length = 0;
    for (; length <= INVITE_CODE_LENGTH; text++) {
        if (digit_value(*text) >= 0 || *text == 'u' || *text == 'U')
            code[length++] = *text;
        else if (length == INVITE_CODE_LENGTH || !*text || !strchr(" \t\r\n", *text))
            break;
    }
    code[length] = '\0';
}

bool invite_parse(const char *text, struct invite *invite, struct failure *failure)
{
    invite->scheme = INVITE_DIRECT;
    const char *start = after_scheme(text, &invite->scheme);
    if (!start)
        start = text;
    size_t length = strcspn(start, "/#?");
    /* A link's code is its fragment, whatever a chat program has added before that. */
    const char *mark = strchr(start, '#');
    if (invite->scheme == INVITE_DIRECT && start[length] == '/' && start[length + 1] != '#')
        mark = start + length;
    if (!mark)
        return FAIL(failure, "the invite is cut short: it has no code; " PASTE_AGAIN);

    char address[ADDRESS_TEXT_BYTES_MAX];
    STR_FORMAT(address, "%.*s", (int)length, start);
    if (!address_parse(address, schemes[invite->scheme].port, &invite->address, NULL))
        return FAIL(failure, "the invite's address, '%.80s', is not HOST:PORT; " PASTE_AGAIN,
                    address);
    char code[INVITE_CODE_BYTES + 1] = "";
    gather_code(mark + 1, code);
    return invite_code_parse(code, &invite->code, failure);
}
