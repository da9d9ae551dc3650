/* A table file is archives end to end, each a record: its number from 0, then a table in the state
 * encoding. The first has the columns and no rows, and the last has no table. So a record that is
 * lost, repeated or out of place is noticed.
 */
#pragma once

#define ITN_RECORD_KIND "table"
#define ITN_RECORD_VERSION 1
#define ITN_RECORD_FORMAT "(tmv)"
