#include "workbench/panels/quick-add.h"

#include "itinerary/wiring.h"
#include "workbench/panels/search.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

#define ICON_SIZE 30
#define PAGE_ROWS 5
#define LIST_PADDING 6

G_DECLARE_FINAL_TYPE (ItnQuickAdd, itn_quick_add, ITN, QUICK_ADD, GtkPopover)

struct _ItnQuickAdd
{
  GtkPopover parent_instance;

  const ItnPortType *fits;
  ItnSide side;
  ItnQuickAddFunc chosen; /* NULL once it has been called */
  gpointer data;

  GtkEditable *search;
  GtkListBox *list;
  GtkLabel *nothing;
};

G_DEFINE_FINAL_TYPE (ItnQuickAdd, itn_quick_add, GTK_TYPE_POPOVER)

typedef enum
{
  FIT_NONE,
  FIT_LOOSE, /* its port takes anything */
  FIT_CLOSE,
} Fit;

typedef struct
{
  const ItnModuleType *type;
  int match;
  Fit fit;
} Candidate;

static Fit
measure_fit (ItnQuickAdd *self, const ItnModuleType *type)
{
  gboolean takes = self->side == ITN_SIDE_INPUT;
  const ItnPort *ports = takes ? type->inputs : type->outputs;

  if (self->fits == NULL)
    return FIT_CLOSE;
  if ((takes ? itn_module_type_find_input (type, self->fits)
             : itn_module_type_find_output (type, self->fits)) == NULL)
    return FIT_NONE;
  for (const ItnPort *port = ports; port != NULL && port->name != NULL; port++)
    if (port->type != &itn_any_type && itn_port_type_is_a (self->fits, port->type))
      return FIT_CLOSE;
  return FIT_LOOSE;
}

static int
compare_candidates (gconstpointer left, gconstpointer right)
{
  const Candidate *a = left, *b = right;

  return a->match != b->match ? b->match - a->match : (int) b->fit - (int) a->fit;
}

static GtkWidget *
new_row (const ItnModuleType *type)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10));
  GtkBox *texts = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "focusable", FALSE, NULL);

  gtk_box_append (texts, itn_label_new_short (_ (type->title), NULL));
  gtk_box_append (texts, itn_label_new_short (_ (type->summary), "detail"));
  gtk_box_append (box, itn_module_icon_new (type, ICON_SIZE));
  gtk_box_append (box, GTK_WIDGET (texts));
  g_object_set_data (G_OBJECT (row), "module-type", (gpointer) type);
  itn_widget_set_name (row, _ (type->title));
  itn_widget_set_description (row, _ (type->summary));
  return row;
}

/* The keyboard stays in the search field, so that is what tells a screen reader of the row. */
static void
select_row (ItnQuickAdd *self, int index)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, index);
  const ItnModuleType *type =
      row != NULL ? g_object_get_data (G_OBJECT (row), "module-type") : NULL;
  GtkAllocation area = { 0 };

  gtk_list_box_select_row (self->list, row);
  if (row != NULL)
    gtk_widget_get_allocation (GTK_WIDGET (row), &area);
  gtk_adjustment_clamp_page (gtk_list_box_get_adjustment (self->list), area.y,
                             area.y + area.height + 2 * LIST_PADDING);
  itn_widget_set_description (GTK_WIDGET (self->search),
                              type != NULL ? _ (type->title) : gtk_label_get_text (self->nothing));
}

static void
fill (ItnQuickAdd *self)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  const char *search = gtk_editable_get_text (self->search);

  for (const ItnModuleType *const *type = itn_registry_get_modules (); *type != NULL; type++)
    {
      Candidate candidate = { *type, itn_module_type_match (*type, search),
                              measure_fit (self, *type) };

      if (candidate.match > 0 && candidate.fit != FIT_NONE)
        g_array_append_val (candidates, candidate);
    }
  /* The sort is stable, so equals stay in the order in which an itinerary uses them. */
  g_array_sort (candidates, compare_candidates);
  itn_list_box_clear (self->list);
  for (guint i = 0; i < candidates->len; i++)
    gtk_list_box_append (self->list, new_row (g_array_index (candidates, Candidate, i).type));
  select_row (self, 0);
}

static void
detach (GtkWidget *self)
{
  if (gtk_widget_get_parent (self) != NULL)
    gtk_widget_unparent (self);
}

static gboolean
detach_when_idle (gpointer self)
{
  detach (self);
  return G_SOURCE_REMOVE;
}

static void
finish (ItnQuickAdd *self, const ItnModuleType *type)
{
  ItnQuickAddFunc chosen = self->chosen;

  if (chosen == NULL)
    return;
  self->chosen = NULL;
  g_idle_add_full (G_PRIORITY_DEFAULT, detach_when_idle, g_object_ref (self), g_object_unref);
  gtk_popover_popdown (GTK_POPOVER (self));
  chosen (type, self->data);
}

static void
cancel (ItnQuickAdd *self)
{
  finish (self, NULL);
}

static void
on_parent_unrealized (ItnQuickAdd *self)
{
  cancel (self);
  detach (GTK_WIDGET (self));
}

static void
on_row_activated (ItnQuickAdd *self, GObject *row)
{
  finish (self, g_object_get_data (row, "module-type"));
}

static void
on_search_activated (ItnQuickAdd *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);

  if (row != NULL)
    on_row_activated (self, G_OBJECT (row));
}

static int
count_steps (guint key)
{
  switch (key)
    {
    case GDK_KEY_Down:
      return 1;
    case GDK_KEY_Up:
      return -1;
    case GDK_KEY_Page_Down:
      return PAGE_ROWS;
    case GDK_KEY_Page_Up:
      return -PAGE_ROWS;
    default:
      return 0;
    }
}

static gboolean
on_search_key (ItnQuickAdd *self, guint key)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);
  int index;

  if (row == NULL || count_steps (key) == 0)
    return GDK_EVENT_PROPAGATE;
  index = MAX (0, gtk_list_box_row_get_index (row) + count_steps (key));
  while (gtk_list_box_get_row_at_index (self->list, index) == NULL)
    index--;
  select_row (self, index);
  return GDK_EVENT_STOP;
}

static void
itn_quick_add_class_init (ItnQuickAddClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, ITN_RESOURCES "/quick-add.ui");
  gtk_widget_class_bind_template_child (widget_class, ItnQuickAdd, search);
  gtk_widget_class_bind_template_child (widget_class, ItnQuickAdd, list);
  gtk_widget_class_bind_template_child (widget_class, ItnQuickAdd, nothing);
  gtk_widget_class_bind_template_callback (widget_class, fill);
  gtk_widget_class_bind_template_callback (widget_class, cancel);
  gtk_widget_class_bind_template_callback (widget_class, on_search_key);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
itn_quick_add_init (ItnQuickAdd *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
explain_fit (ItnQuickAdd *self)
{
  g_autofree char *hint =
      self->side == ITN_SIDE_INPUT
          ? g_strdup_printf (_ ("Search modules that take “%s”"), self->fits->name)
          : g_strdup_printf (_ ("Search modules that give “%s”"), self->fits->name);

  g_object_set (self->search, "placeholder-text", hint, NULL);
  gtk_label_set_text (self->nothing, _ ("No module that fits this port matches."));
}

void
itn_quick_add_open (GtkWidget *parent,
                    const GdkRectangle *at,
                    const ItnPortType *fits,
                    ItnSide side_of_new_port,
                    const char *typed,
                    ItnQuickAddFunc chosen,
                    gpointer data)
{
  ItnQuickAdd *self = g_object_new (itn_quick_add_get_type (), "pointing-to", at, NULL);

  self->fits = fits;
  self->side = side_of_new_port;
  self->chosen = chosen;
  self->data = data;
  if (fits != NULL)
    explain_fit (self);
  if (typed != NULL && *typed != '\0')
    gtk_editable_set_text (self->search, typed);
  else
    fill (self);

  gtk_widget_set_parent (GTK_WIDGET (self), parent);
  itn_follow (parent, "unrealize", on_parent_unrealized, self);
  gtk_popover_popup (GTK_POPOVER (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
  gtk_editable_set_position (self->search, -1);
}
