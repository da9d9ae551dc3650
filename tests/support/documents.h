/* Documents and their analyses in tests, and module types that exist only to be wired. */
#pragma once

#include "itinerary/analysis.h"

/* Registers these. None of them can run.
 *   rows     -> table           `path`; `endless`     numbers -> out (many)   `endless`
 *   words    -> text            `text`                change  table -> table  a map; `column`
 *   total    table -> table     a fold                sort    table -> table  whole
 *   windows  table -> table     ordered, yields many  gather  table -> table, count  once
 *   pair     left (batches), right (any) -> table     teach   -> classifier, model, regressor
 *   judge    classifier ->                            sink    in (any, batches) ->
 */
void itn_test_add_wiring_types (void);

/* The document for a sketch (see running.h), as the file "main.itn" of the scratch folder.
 * "parameter name=?" declares one with no default. */
ItnItinerary *itn_test_document (const char *sketch);
/* Writes a sketch's XML to the scratch folder. */
void itn_test_write_sketch (const char *name, const char *sketch);
ItnAnalysis *itn_test_analyse (const char *sketch);

/* "LINE: message", a line each. The caller frees it. */
char *itn_test_list_problems (GPtrArray *problems);
const ItnVertex *itn_test_find_vertex (ItnAnalysis *analysis, const char *path);

/* A new array of the nodes with these labels, which are parted by commas. */
GPtrArray *itn_test_select (ItnItinerary *itinerary, const char *labels);
/* Each wire as "From.output>To.input", with ":name" if it has one, in file order. */
void itn_assert_wires (ItnItinerary *itinerary, const char *expected);
/* Each parameter as "name=default". */
void itn_assert_parameters (ItnItinerary *itinerary, const char *expected);
void itn_assert_xml (ItnItinerary *itinerary, const char *expected);
