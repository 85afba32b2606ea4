/* Telling players which league their ranked scores go to, and whether they have opted out. */
#pragma once

#include "server/host/sessions/session.h"

/* For a login. A server in no league says nothing. */
void league_news_greet(const struct session *session);
/* For when the league has changed. */
void league_news_tell_everyone(const struct services *services);
/* The message itself. */
void league_news_tell(struct session *session, bool opts_out);
