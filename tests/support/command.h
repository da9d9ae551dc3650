/* Runs the built `itinera` in the test's scratch folder, as a user would. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  int status; /* or minus the signal that killed it */
  char *out, *err;
} ItnOutcome;

void itn_outcome_clear (ItnOutcome *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ItnOutcome, itn_outcome_clear)

/* `arguments` are split as a shell would. All three standard streams are pipes. */
GSubprocess *itn_command_start (const char *arguments);
/* Gives it `input` (or NULL), and waits for its end. */
ItnOutcome itn_command_finish (GSubprocess *process, const char *input);
/* Both, asserting the exit status. */
ItnOutcome itn_command_expect (const char *arguments, int status);
/* The same, asserting that standard error holds `message`. */
void itn_command_expect_message (const char *arguments, int status, const char *message);

/* Asserts the contents of a file in the scratch folder. */
void itn_assert_file (const char *name, const char *expected);
/* The sorted names in a folder of the scratch folder, hidden ones too, parted by spaces. */
char *itn_test_list_folder (const char *name);
