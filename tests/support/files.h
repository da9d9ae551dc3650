/* Scratch files and outside data for tests. Callers free the strings. */
#pragma once

#include <glib.h>

/* Starts GLib's test framework, with a scratch folder that is new for each test. */
void itn_test_init (int *argc, char ***argv);

/* The path of `name` in this test's scratch folder. Its parent folders exist. */
char *itn_test_path (const char *name);

/* Writes `contents` to `name` in the scratch folder, and returns the path. */
char *itn_test_write (const char *name, const char *contents);

/* The contents of a file that must exist. */
char *itn_test_read (const char *path);

/* The path of `name` under $ITINERA_TEST_DATA. Without that, skips the test and returns NULL. */
char *itn_test_data (const char *name);

/* Asserts that `text` holds `part`. */
#define itn_assert_contains(text, part) itn_test_check_contains (text, part, G_STRLOC)
void itn_test_check_contains (const char *text, const char *part, const char *place);
