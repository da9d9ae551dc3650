#include <itinera/itinera.h>

static gboolean
show_table (const void *settings, ItnFiring *firing, GError **error)
{
  itn_firing_show (firing, itn_value_ref (itn_firing_get_input (firing, 0)));
  return TRUE;
}

const ItnModuleType itn_table_view_module = {
  .name = "table-view",
  .version = 1,
  .kind = ITN_KIND_VIEW,
  .purity = ITN_EFFECT,
  .package = N_ ("Views"),
  .title = N_ ("Table View"),
  .summary = N_ ("Shows a table in a grid."),
  .help = N_ ("The window shows every row and column. The command line prints the first rows."),
  .keywords = N_ ("grid data browse spreadsheet preview"),
  .inputs = ITN_PORTS ({ "table", &itn_table_type, N_ ("The table to show.") }),
  .fire = show_table,
};
