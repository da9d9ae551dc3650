/* A formula as it is written in a property, with its ${parameters}: its parts, the place of its
 * fault, and what may be typed next. Places count bytes. It needs no display.
 */
#pragma once

#include "module/settings.h"
#include <itinera/expression/syntax.h>

/* A kind of ItnSyntaxSpan that the language itself does not know. */
#define ITN_SYNTAX_PARAMETER ((ItnSyntaxKind) (ITN_SYNTAX_SYMBOL + 1))

/* An array of ItnSyntaxSpan. Parameters come last, and may lie within other spans. */
GArray *itn_formula_scan (const char *text);

/* The part to mark for the first fault; FALSE if none has a place. `columns` may be NULL. */
gboolean itn_formula_find_fault (const char *text,
                                 ItnParameters *parameters,
                                 const ItnPortColumns *columns,
                                 ItnSyntaxSpan *place);

/* What a completion at `cursor` replaces. Its kind is ITN_SYNTAX_PARAMETER after "${", and
 * ITN_SYNTAX_TEXT within single quotes. Returns what has been typed of the name. */
char *itn_formula_find_word (const char *text, gsize cursor, ItnSyntaxSpan *word);

/* Adds an ItnOffer for each function and keyword. */
void itn_formula_offer_words (GPtrArray *offers);
