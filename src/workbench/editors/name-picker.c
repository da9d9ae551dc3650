/* A list with a search, of the columns that a property may name, or of the parameters that a
 * nested module may pass. */
#include "workbench/editors/controls.h"

#include "workbench/editors/offer-list.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE (ItnNamePicker, itn_name_picker, ITN, NAME_PICKER, GtkPopover)

struct _ItnNamePicker
{
  GtkPopover parent_instance;

  ItnEditorField *field;
  gboolean known; /* there were names to offer when it opened */

  GtkEditable *search;
  ItnOfferList *list;
  GtkLabel *note, *count;
  GtkWidget *several;
};

G_DEFINE_FINAL_TYPE (ItnNamePicker, itn_name_picker, GTK_TYPE_POPOVER)

static guint named_signal;

static gboolean
passes_parameters (ItnEditorField *field)
{
  ItnNode *node = itn_property_draft_get_node (field->draft);

  return itn_node_get_module_type (node)->role == ITN_ROLE_NESTED &&
         field->property->kind == ITN_PROPERTY_PAIRS;
}

gboolean
itn_name_picker_suits (ItnEditorField *field)
{
  return field->property->names_from != NULL || passes_parameters (field);
}

static ItnItinerary *
dup_inner (ItnPropertyDraft *draft)
{
  ItnNode *node = itn_property_draft_get_node (draft);
  g_autofree char *path = itn_property_draft_dup_linked_path (draft);

  if (itn_node_get_embedded (node) != NULL)
    return g_object_ref (itn_node_get_embedded (node));
  return path != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR)
             ? itn_itinerary_load (path, NULL)
             : NULL;
}

static GPtrArray *
list_offers (ItnEditorField *field)
{
  const ItnPortColumns *columns = itn_property_draft_get_columns (field->draft, field->property);
  g_autoptr (ItnItinerary) inner = passes_parameters (field) ? dup_inner (field->draft) : NULL;
  GPtrArray *offers = itn_offers_new ();

  if (inner != NULL)
    for (const char *const *pair = itn_itinerary_get_parameters (inner); *pair != NULL; pair += 2)
      itn_offers_add (offers, pair[0], pair[1], pair[0]);
  else if (columns != NULL)
    itn_offers_add_columns (offers, columns->schema, field->property->accepts,
                            field->property->kind == ITN_PROPERTY_EXPRESSION);
  return offers;
}

static void
update_ticks (ItnNamePicker *self)
{
  const char *text = itn_editor_field_get_text (self->field);
  g_autofree char *count = NULL;
  GStrv listed;

  if (self->field->property->kind == ITN_PROPERTY_COLUMN)
    itn_offer_list_set_ticked (self->list, g_strdupv ((char *[]){ (char *) text, NULL }));
  if (self->field->property->kind != ITN_PROPERTY_COLUMNS)
    return;
  listed = itn_list_parse (text, NULL);
  count = g_strdup_printf (_ ("%u chosen"), listed != NULL ? g_strv_length (listed) : 0);
  gtk_label_set_text (self->count, count);
  itn_offer_list_set_ticked (self->list, listed);
}

static void
tick (ItnNamePicker *self, ItnOffer *const *offers, guint count, gboolean on)
{
  g_auto (GStrv) listed = itn_list_parse (itn_editor_field_get_text (self->field), NULL);
  g_autoptr (GHashTable) dropped = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree char *text = NULL;

  /* What is typed there cannot be read, and the editor says so. It is not ours to throw away. */
  if (listed == NULL)
    return;
  for (guint i = 0; !on && i < count; i++)
    g_hash_table_add (dropped, offers[i]->text);
  for (guint i = 0; listed[i] != NULL; i++)
    if (!g_hash_table_contains (dropped, listed[i]))
      g_ptr_array_add (names, listed[i]);
  for (guint i = 0; on && i < count; i++)
    if (!itn_offer_list_is_ticked (self->list, offers[i]->text))
      g_ptr_array_add (names, offers[i]->text);
  g_ptr_array_add (names, NULL);
  text = itn_list_format ((const char *const *) names->pdata);
  itn_editor_field_set_text (self->field, text);
  update_ticks (self);
}

static void
tick_shown (GtkWidget *widget, const char *action, GVariant *on)
{
  GPtrArray *shown = itn_offer_list_get_shown (ITN_NAME_PICKER (widget)->list);

  tick (ITN_NAME_PICKER (widget), (ItnOffer **) shown->pdata, shown->len,
        g_variant_get_boolean (on));
}

static void
pick (ItnNamePicker *self, ItnOffer *offer)
{
  ItnPropertyKind kind = self->field->property->kind;

  if (kind == ITN_PROPERTY_COLUMNS)
    {
      tick (self, &offer, 1, !itn_offer_list_is_ticked (self->list, offer->text));
      gtk_editable_select_region (self->search, 0, -1);
      return;
    }
  gtk_popover_popdown (GTK_POPOVER (self));
  if (itn_name_picker_suits (self->field))
    g_signal_emit (self, named_signal, 0, offer->text, offer->detail);
  else
    itn_editor_field_insert (self->field, offer->text);
}

/* Enter reaches the search only when nothing matches. */
static void
pick_typed (ItnNamePicker *self)
{
  if (!itn_name_picker_suits (self->field))
    return;
  gtk_popover_popdown (GTK_POPOVER (self));
  g_signal_emit (self, named_signal, 0, gtk_editable_get_text (self->search), "");
}

static const char *
explain_emptiness (ItnNamePicker *self)
{
  if (passes_parameters (self->field))
    return _ ("The itinerary declares no such parameter. Type a name and press Enter to pass it "
              "anyway.");
  if (itn_name_picker_suits (self->field))
    return self->known ? _ ("No column has this name so far. Press Enter to add it anyway.")
                       : _ ("The columns are not known yet. Type a name and press Enter.");
  return self->known
             ? _ ("No column fits.")
             : _ ("The columns are not known yet. Wire a table to this module, or type the name.");
}

static void
fill (ItnNamePicker *self)
{
  gboolean any;

  itn_offer_list_search (self->list, gtk_editable_get_text (self->search));
  any = itn_offer_list_get_shown (self->list)->len > 0;
  gtk_widget_set_visible (GTK_WIDGET (self->note), !any);
  gtk_label_set_text (self->note, explain_emptiness (self));
  gtk_widget_set_visible (self->several,
                          any && self->field->property->kind == ITN_PROPERTY_COLUMNS);
}

static void
load (ItnNamePicker *self)
{
  self->known = itn_property_draft_get_columns (self->field->draft, self->field->property) != NULL;
  itn_offer_list_set_offers (self->list, list_offers (self->field));
  update_ticks (self);
  fill (self);
}

/* The columns can arrive a moment after it opens. */
static void
on_checked (ItnNamePicker *self)
{
  if (!self->known && gtk_widget_get_visible (GTK_WIDGET (self)))
    load (self);
}

static void
itn_name_picker_show (GtkWidget *widget)
{
  gtk_editable_set_text (ITN_NAME_PICKER (widget)->search, "");
  load (ITN_NAME_PICKER (widget));
  GTK_WIDGET_CLASS (itn_name_picker_parent_class)->show (widget);
}

static void
itn_name_picker_class_init (ItnNamePickerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->show = itn_name_picker_show;
  named_signal = g_signal_new ("named", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
  g_type_ensure (ITN_TYPE_OFFER_LIST);
  gtk_widget_class_install_action (widget_class, "picker.tick-shown", "b", tick_shown);
  gtk_widget_class_set_template_from_resource (widget_class, ITN_RESOURCES "/name-picker.ui");
  gtk_widget_class_bind_template_child (widget_class, ItnNamePicker, search);
  gtk_widget_class_bind_template_child (widget_class, ItnNamePicker, list);
  gtk_widget_class_bind_template_child (widget_class, ItnNamePicker, note);
  gtk_widget_class_bind_template_child (widget_class, ItnNamePicker, count);
  gtk_widget_class_bind_template_child (widget_class, ItnNamePicker, several);
  gtk_widget_class_bind_template_callback (widget_class, fill);
  gtk_widget_class_bind_template_callback (widget_class, pick);
  gtk_widget_class_bind_template_callback (widget_class, pick_typed);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

static void
itn_name_picker_init (ItnNamePicker *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  itn_offer_list_take_keys (self->list, GTK_WIDGET (self->search));
}

GtkWidget *
itn_name_picker_new (ItnEditorField *field)
{
  ItnNamePicker *self = g_object_new (itn_name_picker_get_type (), NULL);
  const char *hint = passes_parameters (field) ? _ ("Search parameters") : _ ("Search columns");

  self->field = field;
  g_object_set (self->search, "placeholder-text", hint, NULL);
  itn_widget_set_name (GTK_WIDGET (self->search), hint);
  itn_follow (field, "checked", on_checked, self);
  return GTK_WIDGET (self);
}

GtkWidget *
itn_name_picker_new_button (ItnEditorField *field)
{
  GtkWidget *picker = itn_name_picker_new (field);
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "popover", picker, NULL);
  g_autofree char *hint =
      g_strdup_printf (_ ("Pick a column for “%s”"), itn_editor_field_get_title (field));

  gtk_widget_set_halign (picker, GTK_ALIGN_END);
  itn_button_set_hint (button, hint);
  return button;
}
