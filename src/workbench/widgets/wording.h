/* Counts and times in words. The caller frees each. */
#pragma once

#include <glib.h>

/* 1,234,567 */
char *itn_word_count (guint64 count);
/* "1 row", "1,234 rows" */
char *itn_word_rows (guint64 count);
/* "12 ms", "3.4 s", "2 min 5 s" */
char *itn_word_duration (double seconds);
