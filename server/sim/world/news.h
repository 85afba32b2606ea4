/* What happened during an input. It is reported once, and worded for each hearer by sim_events().
 * Past a limit, only deaths, wins and the like are kept.
 *
 * A report's text has these blanks, and a capital in one gives a capital:
 *   {by} {on}            the actors: "you", "Ada", "the Micro Mouse", "something"
 *   {by:open} {on:are}   a verb that agrees with that actor; {by:} takes the report's `verb`
 *   {what} {number}      the report's own, as they are */
#pragma once

#include <stdint.h>

#include "server/sim/actors/actor.h"

struct floor;
struct world;

/* Good and harm are so for `on`. Others hear them plain, or as a warning about a friend. What
 * is shared is good for `by` as well. */
enum tone { TONE_PLAIN, TONE_GOOD, TONE_HARM, TONE_WARNING, TONE_SHARED };

/* `what` is copied. The other strings must last as long as the campaign. */
struct report {
    const char *kind;
    enum tone tone;
    const char *text;   /* Null for an event that is only to be drawn. */
    const char *advice; /* What `on` should do about it, which nobody else is told. */
    const struct actor *by;
    const struct actor *on;
    const char *verb;
    const char *what;
    int number;           /* Also the event's damage, for a harm. */
    const struct pos *at; /* Default: where `on` is, else `by`. */
    const struct pos *from;
};

struct subject {
    int id;
    const char *name;
    bool is_monster;
    bool unseen;
};

struct news {
    uint64_t hearers; /* A bit for each place in the roster. */
    const char *kind;
    enum tone tone;
    const char *text;
    const char *advice;
    const char *verb;
    size_t what; /* An offset in the world's `news_text`. */
    int number;
    struct subject by;
    struct subject on;
    bool has_at;
    struct pos at;
    bool has_from;
    struct pos from;
};

/* To everyone on the floor, if the party sees it happen. */
void news_seen(struct world *world, const struct floor *floor, struct report report);
/* To everyone on the floor. */
void news_heard(struct world *world, const struct floor *floor, struct report report);
void news_to_party(struct world *world, struct report report);
void news_to(struct world *world, const struct character *who, struct report report);
/* Words as they are, to one player. */
void news_say(struct world *world, const struct character *who, const char *kind,
              const char *words);
