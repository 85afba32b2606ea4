/* "Did you mean", for a word that is spelt well and is not ours: "health", where a file has "hp".
 */
#pragma once

#include "common/text/suggest.h"

/* As suggest_offer(), but a word for which the typed one is another name beats any near miss. */
void synonym_offer(struct suggestion *suggestion, const char *known);
