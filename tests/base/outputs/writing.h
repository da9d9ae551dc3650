/* Short ways to drive outputs in the test's scratch folder. */
#pragma once

#include "base/outputs.h"
#include "support/command.h"
#include "support/files.h"

ItnOutput *try_output (
    ItnOutputs *outputs, const char *name, ItnOutputMode mode, guint64 owner, GError **error);
/* Each must succeed. */
void put (ItnOutputs *outputs, const char *name, ItnOutputMode mode, const char *text);
void publish (ItnOutputs *outputs);

void assert_listing (const char *folder, const char *expected);

void add_checkpoint_tests (void);
