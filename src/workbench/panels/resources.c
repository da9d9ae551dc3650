/* The Resource Panel. */
#include "workbench/panels/panels.h"

#include "workbench/panels/palette.h"

static void
on_module_chosen (GtkWidget *palette, const ItnModuleType *type)
{
  gtk_widget_activate_action (palette, "win.add-module", "s", type->name);
}

GtkWidget *
itn_resource_panel_new (void)
{
  GtkWidget *palette = g_object_new (ITN_TYPE_PALETTE, NULL);

  g_signal_connect (palette, "module-chosen", G_CALLBACK (on_module_chosen), NULL);
  return palette;
}

void
itn_resource_panel_start_search (GtkWidget *panel)
{
  itn_palette_start_search (ITN_PALETTE (panel));
}
