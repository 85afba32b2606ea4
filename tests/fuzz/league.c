/* What a league and its members take from each other. */
#include <zlib.h>

#include "common/base/str.h"
#include "server/league/runs/verify.h"
#include "server/league/wire.h"
#include "server/save/save.h"
#include "tests/fuzz/targets.h"
#include "tests/support/campaigns.h"

enum { PLAYERS = 3 };

/* It is made once, since that takes far longer than a try. */
static const struct campaign *tower(void)
{
    static struct campaign *made;
    if (!made)
        made = campaign_from_stock(CONTENT_TOWER);
    return made;
}

static bool verify(const struct buf *bytes)
{
    struct run_file file = {0};
    struct findings findings = {0};
    bool is_sound =
        run_file_read(bytes, &file, NULL) && verify_run(&file, tower(), true, &findings, NULL);
    if (is_sound) {
        struct buf line = {0};
        struct findings again = {0};
        findings_write(&line, &findings);
        assert(findings_read(&line, &again, NULL) == FINDINGS_SOUND);
        assert(again.mark == findings.mark && again.scores.count == findings.scores.count);
        findings_free(&again);
        buf_free(&line);
    }
    findings_free(&findings);
    run_file_free(&file);
    return is_sound;
}

/* Gives any bytes the wrapping of a file, which chance would never find. */
static void wrap(const struct buf *body, struct buf *bytes)
{
    buf_add_text(bytes, "MSCR\1");
    uLongf size = compressBound(body->size);
    compress2((Bytef *)buf_reserve(bytes, size), &size, (const Bytef *)buf_text(body), body->size,
              0);
    buf_resize(bytes, bytes->size + size);
    uLong sum = crc32_z(0, (const Bytef *)bytes->bytes, bytes->size);
    for (int i = 0; i < 4; i++)
        buf_add_char(bytes, (char)(sum >> 8 * i));
}

/* Nor would it find the checksums, which a forger can work out. The script is a seed, a rung, and
 * then entries, each after a byte with its size. */
static void forge(const struct buf *script, struct buf *bytes)
{
    const uint8_t *next = (const uint8_t *)buf_text(script);
    struct run_file file = {.rules_version = SIM_RULES_VERSION, .setup.seed = next[0]};
    file.setup.cuts = script->size ? next[1] % (CUTS_MAX + 1) : 0;
    struct world *world = sim_create(tower(), &file.setup);
    for (size_t at = 2, size; at < script->size && !sim_is_over(world); at += size) {
        size = next[at++];
        struct input input;
        if (size > script->size - at || !save_load_entry(next + at, size, &input, &(uint32_t){0}))
            continue;
        input.rules = SIM_RULES_VERSION;
        input.account %= PLAYERS + 1;
        struct outcome outcome = sim_apply(world, &input);
        if (!outcome.refused || input.kind == INPUT_ACT)
            assert(run_file_add(&file, &input, outcome.checksum));
    }
    sim_destroy(world);
    assert(run_file_write(&file, bytes));
    run_file_free(&file);
}

/* The input is tried as a file, as what a file holds, and as a forger's script. */
void fuzz_run_file(const struct buf *input)
{
    struct buf wrapped = {0};
    struct buf forged = {0};
    wrap(input, &wrapped);
    forge(input, &forged);
    verify(input);
    verify(&wrapped);
    assert(verify(&forged));
    buf_free(&wrapped);
    buf_free(&forged);
}

void fuzz_league(const struct buf *input)
{
    for (const char *line = input->bytes; *line;) {
        size_t size = strcspn(line, "\n");
        struct wire_request request;
        if (wire_read_request(line, size, &request, NULL) && request.type == WIRE_HELLO)
            assert(*request.hello.name && !strchr(request.hello.name, '\n'));
        buf_free(&request.piece);
        struct wire_reply reply;
        if (wire_read_reply(line, size, &reply))
            VEC_EACH (const struct score, row, &reply.changes.rows)
                assert(*row->server && !strchr(row->player, '\n'));
        store_changes_free(&reply.changes);
        line += size + (line[size] == '\n');
    }
}
