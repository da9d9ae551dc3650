/* What every module must do, tried from its descriptor alone.
 *
 * Table inputs get the columns id:integer, quantity:integer, price:real, region:text,
 * size:category, paid:boolean, day:date and at:timestamp. Properties are set to their examples. A
 * file to read is written by the writer of the same extension, and any other input is made by a
 * module that gives one. A module that cannot be tried in this way fails.
 */
#pragma once

#include <itinera/itinera.h>

/* Adds the tests /conformance/NAME/... for a module that is in the registry. */
void itn_conformance_add_tests (const ItnModuleType *type);
