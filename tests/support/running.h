/* Whole itineraries in tests: writing them briefly, running them, and reading the outcome.
 * Their relative paths are in the test's scratch folder.
 */
#pragma once

#include "engine/run.h"

/* The XML for a sketch, which the caller frees. A sketch has an entry for each module, ended by
 * ";" and quoted as a shell would: its label and type, then properties and the wires to it.
 *
 *   parameter limit=5;  Rows read-csv path=a.csv;  Few filter 'keep=n < ${limit}' table<Rows.table;
 *
 * An entry that ends with "{" embeds the entries up to a "}" in its module.
 */
char *itn_test_sketch (const char *sketch);

ItnPlan *itn_test_plan_xml (const char *xml, GError **error);
/* The plan for a sketch that has no fault. */
ItnPlan *itn_test_plan (const char *sketch);

/* Runs to the end, whichever it is, and returns the last event, with every message. */
ItnEvent *itn_test_run_plan (ItnPlan *plan, guint threads, const ItnRunOptions *options);
ItnEvent *itn_test_run_xml (const char *xml, guint threads, const ItnRunOptions *options);
ItnEvent *itn_test_run (const char *sketch, guint threads, const ItnRunOptions *options);

/* Runs a sketch that must succeed: on one thread with wires that hold one batch of two rows, and
 * on four with the defaults. Each time the file "out" must come to hold `expected`. */
void itn_test_expect_output (const char *sketch, const char *expected);
/* Runs a sketch that must fail, and returns the message, which the caller frees. */
char *itn_test_expect_failure (const char *sketch);
/* The same for a sketch that must not even give a plan. */
char *itn_test_expect_refusal (const char *sketch);

/* A run of a sketch, not yet started. Its wires hold one batch of `batch_rows`. */
ItnRun *itn_test_run_new (const char *sketch, ItnPool *pool, gint64 batch_rows);
/* Resumes a run that must succeed, and returns its last event. */
ItnEvent *itn_test_complete (ItnRun *run);

/* Asserts what a scratch file holds. NULL means that there is no such file. */
#define itn_assert_file(name, expected)                                                            \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *file_text = itn_test_peek (name);                                             \
    g_assert_cmpstr (file_text, ==, expected);                                                     \
  }                                                                                                \
  G_STMT_END
char *itn_test_peek (const char *name);
/* Waits until a scratch file holds `part`. */
void itn_test_await_file (const char *name, const char *part);

/* By a module's path, such as "Loop/Filter". */
const ItnVertex *itn_test_vertex (ItnPlan *plan, const char *path);
const ItnModuleStatus *itn_test_module (ItnEvent *event, const char *path);
/* The wire into that module's input number `input`. */
const ItnWireStatus *itn_test_wire (ItnEvent *event, const char *path, guint input);
guint itn_test_count_grown (ItnEvent *event);

/* Takes events until the module is in `state`, and returns that one. */
ItnEvent *itn_test_await_module (ItnRun *run, const char *path, ItnModuleState state);

/* Ends the program, printing `what`, unless it is called again within a minute. NULL disarms
 * it. A hang then names its cause, instead of waiting for ctest's limit. */
void itn_test_watchdog (const char *what);
