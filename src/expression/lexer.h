/* Cuts a formula into tokens, which point into it. Any thread may call. */
#pragma once

#include <glib.h>

typedef enum
{
  ITN_TOKEN_END,
  ITN_TOKEN_NUMBER,
  ITN_TOKEN_TEXT,        /* in single quotes */
  ITN_TOKEN_NAME,        /* a word that is no keyword */
  ITN_TOKEN_QUOTED_NAME, /* in double quotes */
  ITN_TOKEN_KEYWORD,
  ITN_TOKEN_SYMBOL,
} ItnTokenKind;

typedef struct
{
  ItnTokenKind kind;
  const char *start;
  gsize length;
  const char *meaning; /* keywords and symbols: the usual spelling, such as "!=" for <> */
} ItnToken;

/* Moves on to the next token, in valid UTF-8. Start with one of no length at the start of the
 * formula. After a failure the token covers what is wrong, so a caller can go on. */
gboolean itn_token_advance (const char *formula, ItnToken *token, GError **error);

/* An array of ItnToken whose last is the end. */
GArray *itn_tokenize (const char *formula, GError **error);

/* The token's text, with its quotes undone. The caller frees it. */
char *itn_token_dup_text (const ItnToken *token);
