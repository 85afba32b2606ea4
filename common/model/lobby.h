/* Who is playing where, and what a new run can be. A zeroed lobby is empty. */
#pragma once

#include "common/base/vec.h"
#include "common/model/field_table.h"
#include "common/model/limits.h"

/* The `new` message. Empty fields are the server's defaults. */
struct run_options {
    char campaign[NAME_BYTES];
    char seed[WORD_BYTES]; /* Digits. */
    char mode[WORD_BYTES];
    char kit[WORD_BYTES];
    int cuts; /* The rung of Budget Cuts. */
    bool daily;
    bool is_private;
    bool again;
};

struct lobby_run {
    int64_t run;
    char campaign[NAME_BYTES];
    char mode[WORD_BYTES];
    char players[PARTY_MAX * NAME_BYTES]; /* "Ada, Bob". */
    int party_size;
    int floor;
    int cuts;
    bool live;  /* Somebody is connected to it. */
    bool yours; /* You have an unfinished character in it. */
    bool full;  /* As many are in it as can play at once. */
    bool daily;
    bool is_private;

    /* Of your character in it, as far as the server knows them. */
    char kit[WORD_BYTES];
    int level;
    int64_t played; /* Unix seconds. */
};

struct lobby_player {
    char name[NAME_BYTES];
    int64_t run; /* 0 outside a run, and in a private one. */
    int floor;
    char doing[WORD_BYTES]; /* "lobby", "playing" or "watching". */
    bool daily;             /* Their run is a daily tower. */
};

/* A campaign, a mode, a kit or a rung of Budget Cuts. The first of a list is the default. */
struct lobby_choice {
    char id[NAME_BYTES];
    char name[NAME_BYTES];
    char text[LINE_BYTES];
};

typedef VEC(struct lobby_choice) choice_list;

/* A busy server lists only some of its runs and players, with yours first. */
struct lobby {
    int online_total;
    int runs_total; /* Of the live runs that are not private. Only the web is told. */
    VEC(struct lobby_run) runs;
    VEC(struct lobby_player) online;
    choice_list campaigns;
    choice_list modes;
    choice_list kits;
    choice_list cuts;           /* The default campaign's whole ladder, */
    int cuts_open;              /* and the highest rung on which you may start a run. */
    char suggested[NAME_BYTES]; /* A campaign to preselect instead of the default, or "". */
};

extern const struct field_table run_options_fields, lobby_run_fields, lobby_player_fields,
    lobby_choice_fields;

void lobby_free(struct lobby *lobby);
