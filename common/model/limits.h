/* The limits that both ends know. A _BYTES value is an array's size, with room for the NUL. */
#pragma once

enum {
    PROTOCOL_VERSION = 1,
    DEFAULT_PORT = 7313,

    REQUEST_BYTES_MAX = 4 * 1024,
    REPLY_BYTES_MAX = 4 * 1024 * 1024,
    FILE_BYTES_MAX = 16 * 1024 * 1024,

    NAME_CHARACTERS_MAX = 20,
    CHAT_CHARACTERS_MAX = 300,
    CHAT_BYTES = 4 * CHAT_CHARACTERS_MAX + 1,
    NAME_BYTES = 96, /* Of a player, a monster, an item or a campaign. */
    WORD_BYTES = 24, /* Of a code, such as a kind, a state or a colour. */
    GLYPH_BYTES = 8,
    LINE_BYTES = 256,
    SUMMARY_BYTES = 112, /* Of what a course does: four lines on the narrowest screen. */

    PARTY_MAX = 8,
    UNFINISHED_RUNS_MAX = 8,
    STEPS_MAX = 16,
    CUTS_MAX = 16, /* Rungs on the ladder of Budget Cuts. */

    SCORE_ROWS_DEFAULT = 15,
    SCORE_ROWS_MAX = 1000,

    MAP_SIDE_MAX = 256,
    LEVEL_ENTITIES_MAX = 10000,
};
