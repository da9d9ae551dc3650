/* Probes: modules of every shape that exist to try the engine.
 *
 * Their values are integers, and tables of one integer column `n`. All sums are modulo
 * ITN_PROBE_MODULUS. With mix (h, x) = 31 h + x + 1, the digest of a number is itself, and that of
 * a table is 7 with each row mixed in. No result depends on where batches end.
 *
 * test-rows     source   [add] > table. `rows` rows that count up from `start` + add. It may
 *                        `defer`, be `endless`, or note the input file `path`.
 * test-tables   source   The same, `tables` times; each goes on counting.
 * test-map      map      table, [add] > table, rejected. n `times` + add + `start`; multiples of
 *                        `drop` are rejected.
 * test-fold     fold     table, [add] > digest (plus add), evens (their count), harmonic (the sum
 *                        of 1 / (n + 1), a real).
 * test-stutter  ordered  table > table. n + 1, two rows a step. With `carry`, each row is mixed
 *                        into a state that lasts through all tables, and that is given instead.
 * test-windows  ordered  table > table, many. Tables of `rows` rows, and one of what is left.
 * test-scatter  ordered  value > number, many. For a digest d, the d % 4 numbers from d + 1 up.
 * test-total    ordered  value > number, once. The sum of the digests; with `carry`, their mix.
 * test-join     whole    a, [b], [c] > number: 0 with the digests mixed in; table: number % 4 rows
 *                        that count up from it. It digests tables in a parallel loop.
 * test-write    ordered  value. Writes a line to `path`: a number, or a table as [1 2 3].
 * test-log      ordered  table. Writes a line for each row. Both writers can `append`.
 *
 * Those with steps sleep for `wait` microseconds before each. While the gate is shut, a `gated`
 * probe with steps sleeps, and a `gated` test-join works on and polls.
 */
#pragma once

#include <itinera/itinera.h>

#define ITN_PROBE_MODULUS 1000003
#define ITN_PROBE_FAULT "a planted fault"

/* Starts the test framework, and registers the probes and `others`, which ends with NULL. */
void itn_probes_test_init (int *argc, char ***argv, const ItnModuleType *const *others);
void itn_probes_register (void);

/* Adds a test that starts with the probes reset, and has a watchdog. */
void itn_probes_add_test (const char *path, GTestFunc func);

/* Any thread may call the rest. */

/* Shuts the gate, plants no fault, and zeroes the counts. */
void itn_probes_reset (void);
void itn_probes_open_gate (void);

/* Callbacks of probes so far, counted from 1. The one with the planted number fails. */
gint64 itn_probes_count_calls (void);
void itn_probes_plant_fault (gint64 call);

/* How many firings of a gated test-join began, and how often they have polled. */
gint64 itn_probes_count_gated (void);
gint64 itn_probes_count_polls (void);
/* Waits until `count` gives at least `least`. */
void itn_probes_await (gint64 (*count) (void), gint64 least);
