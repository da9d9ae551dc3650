#include "workbench/shell/shortcuts.h"

#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

#define MOST_KEYS 3

typedef enum
{
  COLUMN, /* a heading that starts a new column of the list */
  HEADING,
  FIRST,     /* before the focused widget sees the key */
  LAST,      /* if the focused widget does not want it */
  ELSEWHERE, /* a widget handles it, and it is only listed here */
} Kind;

/* Only the first key is listed. One with no title is not listed at all. */
static const struct
{
  Kind kind;
  const char *title;
  const char *action;
  const char *keys[MOST_KEYS + 1];
} shortcuts[] = {
  { COLUMN, N_ ("Files") },
  { FIRST, N_ ("New itinerary"), "win.new", { "<Control>n", "<Control>t" } },
  { FIRST, N_ ("Open"), "win.open", { "<Control>o" } },
  { FIRST, N_ ("Save"), "win.save", { "<Control>s" } },
  { FIRST, N_ ("Save as"), "win.save-as", { "<Control><Shift>s" } },
  { FIRST, N_ ("Export as a picture"), "page.export", { "<Control><Shift>e" } },
  { FIRST, N_ ("Close the tab"), "win.close-tab", { "<Control>w" } },
  { ELSEWHERE, N_ ("Next tab"), NULL, { "<Control>Tab" } },
  { ELSEWHERE, N_ ("Previous tab"), NULL, { "<Control><Shift>Tab" } },
  { ELSEWHERE, N_ ("Go to a tab"), NULL, { "<Alt>1...9" } },
  { FIRST, N_ ("Quit"), "app.quit", { "<Control>q" } },

  { HEADING, N_ ("Running") },
  { FIRST, N_ ("Run"), "page.run", { "F5", "<Control>r" } },
  { FIRST, N_ ("Run to the selected module"), "page.run-to-here", { "<Control>F5" } },
  { FIRST, N_ ("Pause or resume"), "page.pause", { "F6" } },
  { FIRST, NULL, "page.resume", { "F5", "F6" } },
  { FIRST, N_ ("Abort"), "page.abort", { "<Shift>F5" } },

  { HEADING, N_ ("Nesting") },
  { FIRST, N_ ("Collapse the selection"), "page.collapse", { "<Control>g" } },
  { FIRST, N_ ("Expand"), "page.expand", { "<Control><Shift>g" } },
  { ELSEWHERE, N_ ("All properties inside"), NULL, { "<Control>Return" } },
  { LAST, N_ ("Enter"), "page.enter", { "<Alt>Down" } },
  { LAST, N_ ("Leave"), "page.leave", { "<Alt>Up" } },

  { COLUMN, N_ ("Canvas") },
  { ELSEWHERE, N_ ("Add a module, or just type"), NULL, { "Insert" } },
  { FIRST, N_ ("Search the modules"), "win.search", { "<Control>f" } },
  { ELSEWHERE, N_ ("Next module or note"), NULL, { "Tab" } },
  { ELSEWHERE, N_ ("Follow ports and wires"), NULL, { "<Control>Right" } },
  { ELSEWHERE, N_ ("Add to the selection"), NULL, { "<Control><Shift>Right" } },
  { ELSEWHERE, N_ ("Move the selection"), NULL, { "Right" } },
  { ELSEWHERE, N_ ("Properties, or wire a port"), NULL, { "Return" } },
  { ELSEWHERE, N_ ("Show the last value"), NULL, { "space" } },
  { ELSEWHERE, N_ ("Rename"), NULL, { "F2" } },
  { ELSEWHERE, N_ ("Add a note"), NULL, { "<Control>m" } },
  { ELSEWHERE, N_ ("Context menu"), NULL, { "<Shift>F10" } },
  { FIRST, N_ ("Connect tool"), "page.tool::connect", { "<Control>1" } },
  { FIRST, N_ ("Queue tool"), "page.tool::queue", { "<Control>2" } },
  { FIRST, N_ ("Share tool"), "page.tool::share", { "<Control>3" } },

  { HEADING, N_ ("View") },
  { FIRST,
    N_ ("Zoom in"),
    "page.zoom(1)",
    { "<Control>plus", "<Control>equal", "<Control>KP_Add" } },
  { FIRST, N_ ("Zoom out"), "page.zoom(-1)", { "<Control>minus", "<Control>KP_Subtract" } },
  { FIRST, N_ ("Natural size"), "page.zoom(0)", { "<Control>0" } },
  { FIRST, N_ ("Fit to content"), "page.fit", { "<Control>9" } },
  { FIRST, N_ ("Show the grid"), "app.show-grid", { "<Control>apostrophe" } },
  { FIRST, N_ ("Snap to the grid"), "app.snap-to-grid", { "<Control>semicolon" } },

  { COLUMN, N_ ("Editing") },
  { LAST, N_ ("Undo"), "page.undo", { "<Control>z" } },
  { LAST, N_ ("Redo"), "page.redo", { "<Control><Shift>z", "<Control>y" } },
  { LAST, N_ ("Cut"), "page.cut", { "<Control>x" } },
  { LAST, N_ ("Copy"), "page.copy", { "<Control>c" } },
  { LAST, N_ ("Paste"), "page.paste", { "<Control>v" } },
  { LAST, N_ ("Duplicate"), "page.duplicate", { "<Control>d" } },
  { ELSEWHERE, N_ ("Delete"), NULL, { "Delete" } },
  { ELSEWHERE, N_ ("Select all"), NULL, { "<Control>a" } },
  { FIRST, N_ ("Automatic layout"), "page.arrange", { "<Control>l" } },
  { FIRST, N_ ("Parameters"), "page.parameters", { "<Control><Shift>p" } },

  { HEADING, N_ ("Window") },
  { FIRST, N_ ("Resource Panel"), "app.show-resources", { "F9" } },
  { FIRST, N_ ("Component Info"), "app.show-info", { "<Control>i" } },
  { FIRST, N_ ("Results"), "page.panel::results", { "<Control><Shift>r" } },
  { FIRST, N_ ("Problems"), "page.panel::problems", { "<Control><Shift>m" } },
  { FIRST, N_ ("Log"), "page.panel::log", { "<Control><Shift>l" } },
  { FIRST, N_ ("Go to the canvas"), "win.focus-canvas", { "F4" } },
  { ELSEWHERE, N_ ("Main menu"), NULL, { "F10" } },
  { FIRST, N_ ("Preferences"), "app.preferences", { "<Control>comma" } },
  { FIRST, N_ ("Keyboard shortcuts"), "win.shortcuts", { "<Control>question", "F1" } },
};

void
itn_shortcuts_install (GtkApplication *application)
{
  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    if (shortcuts[i].kind == FIRST)
      gtk_application_set_accels_for_action (application, shortcuts[i].action, shortcuts[i].keys);
}

GtkEventController *
itn_shortcuts_new_controller (void)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();

  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    for (guint k = 0; shortcuts[i].kind == LAST && shortcuts[i].keys[k] != NULL; k++)
      gtk_shortcut_controller_add_shortcut (
          GTK_SHORTCUT_CONTROLLER (controller),
          gtk_shortcut_new (gtk_shortcut_trigger_parse_string (shortcuts[i].keys[k]),
                            gtk_named_action_new (shortcuts[i].action)));
  return controller;
}

static void
list_shortcut (GtkBox *column, const char *title, const char *key)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *label = itn_label_new_wrapped (title, NULL);

  gtk_widget_set_hexpand (label, TRUE);
  gtk_box_append (GTK_BOX (row), label);
  gtk_box_append (GTK_BOX (row), gtk_shortcut_label_new (key));
  gtk_box_append (column, row);
}

/* GtkShortcutsWindow would spread these over several pages. */
void
itn_shortcuts_show (GtkWindow *parent)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (ITN_RESOURCES "/shortcuts.ui");
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));
  GtkWidget *column = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    {
      if (shortcuts[i].kind == COLUMN)
        {
          column = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
          gtk_box_append (GTK_BOX (gtk_builder_get_object (builder, "columns")), column);
        }
      if (shortcuts[i].kind == COLUMN || shortcuts[i].kind == HEADING)
        gtk_box_append (GTK_BOX (column), itn_label_new_short (_ (shortcuts[i].title), "heading"));
      else if (shortcuts[i].title != NULL)
        list_shortcut (GTK_BOX (column), _ (shortcuts[i].title), shortcuts[i].keys[0]);
    }
  gtk_window_set_transient_for (window, parent);
  gtk_window_present (window);
}
