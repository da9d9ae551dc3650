/* The ${} button of a property: puts a parameter into it, makes one of its value, or puts the
 * values back. */
#include "workbench/editors/controls.h"

#include "workbench/editors/offer-list.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE (ItnParameterMenu, itn_parameter_menu, ITN, PARAMETER_MENU, GtkPopover)

struct _ItnParameterMenu
{
  GtkPopover parent_instance;

  ItnEditorField *field;
  char *selection; /* as it was when the menu opened; or NULL */

  GtkEditable *name;
  ItnOfferList *list;
  GtkButton *make, *resolve;
  GtkLabel *note;
};

G_DEFINE_FINAL_TYPE (ItnParameterMenu, itn_parameter_menu, GTK_TYPE_POPOVER)

static ItnEditorScope *
get_scope (ItnParameterMenu *self)
{
  return itn_property_draft_get_scope (self->field->draft);
}

/* Until one is typed, the property's own. */
static char *
dup_name (ItnParameterMenu *self)
{
  const char *typed = gtk_editable_get_text (self->name);

  return g_strstrip (g_strdup (*typed != '\0' ? typed : self->field->property->name));
}

static const char *
get_value (ItnParameterMenu *self)
{
  return self->selection != NULL ? self->selection : itn_editor_field_get_text (self->field);
}

static void
set_note (ItnParameterMenu *self, const char *text, gboolean is_fault)
{
  gtk_label_set_text (self->note, text);
  itn_widget_set_style (GTK_WIDGET (self->note), "field-fault", is_fault);
  itn_widget_set_style (GTK_WIDGET (self->note), "field-help", !is_fault);
}

static void
fill (ItnParameterMenu *self)
{
  g_autofree char *name = dup_name (self);
  g_autofree char *label = g_strdup_printf (_ ("New Parameter “%s”"), name);
  g_autofree char *note = g_strdup_printf (_ ("Its default is %s"), get_value (self));

  itn_offer_list_search (self->list, gtk_editable_get_text (self->name));
  gtk_button_set_label (self->make, label);
  gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (self->make)), PANGO_ELLIPSIZE_END);
  set_note (self, *get_value (self) != '\0' ? note : _ ("Its default is empty"), FALSE);
}

static void
insert (ItnParameterMenu *self, const ItnOffer *offer)
{
  gtk_popover_popdown (GTK_POPOVER (self));
  itn_editor_field_insert (self->field, offer->text);
}

static void
make (ItnParameterMenu *self)
{
  g_autofree char *name = dup_name (self);
  g_autofree char *reference = g_strdup_printf ("${%s}", name);
  g_autoptr (GError) error = NULL;

  if (!itn_editor_scope_make_parameter (get_scope (self), name, get_value (self), &error))
    {
      set_note (self, error->message, TRUE);
      return;
    }
  gtk_popover_popdown (GTK_POPOVER (self));
  if (self->selection != NULL)
    itn_editor_field_insert (self->field, reference);
  else
    itn_editor_field_set_text (self->field, reference);
}

/* A text that means the same without parameters; else, where there must be a value, the default. */
static char *
dup_resolved (ItnParameterMenu *self)
{
  const ItnProperty *property = self->field->property;
  g_autofree char *expanded = itn_property_draft_expand (self->field->draft, property);

  if (expanded != NULL && itn_editor_field_get_fault (self->field) == NULL)
    return itn_text_protect (expanded);
  if (property->kind == ITN_PROPERTY_BOOLEAN || property->kind == ITN_PROPERTY_CHOICE)
    return g_strdup (itn_property_get_default (property));
  return NULL;
}

static void
resolve (ItnParameterMenu *self)
{
  g_autofree char *text = dup_resolved (self);

  gtk_popover_popdown (GTK_POPOVER (self));
  if (text != NULL)
    itn_editor_field_set_text (self->field, text);
}

static void
itn_parameter_menu_show (GtkWidget *widget)
{
  ItnParameterMenu *self = ITN_PARAMETER_MENU (widget);
  g_autofree char *resolved = dup_resolved (self);
  GPtrArray *offers = itn_offers_new ();

  g_free (self->selection);
  self->selection = itn_editor_field_dup_selection (self->field);
  itn_editor_scope_offer_parameters (get_scope (self), offers);
  itn_offer_list_set_offers (self->list, offers);
  gtk_widget_set_visible (GTK_WIDGET (self->resolve),
                          resolved != NULL &&
                              (strstr (itn_editor_field_get_text (self->field), "${") != NULL ||
                               itn_editor_field_get_fault (self->field) != NULL));
  gtk_editable_set_text (self->name, "");
  fill (self);
  GTK_WIDGET_CLASS (itn_parameter_menu_parent_class)->show (widget);
}

static void
itn_parameter_menu_finalize (GObject *object)
{
  g_free (ITN_PARAMETER_MENU (object)->selection);
  G_OBJECT_CLASS (itn_parameter_menu_parent_class)->finalize (object);
}

static void
itn_parameter_menu_class_init (ItnParameterMenuClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = itn_parameter_menu_finalize;
  widget_class->show = itn_parameter_menu_show;
  g_type_ensure (ITN_TYPE_OFFER_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, ITN_RESOURCES "/parameter-menu.ui");
  gtk_widget_class_bind_template_child (widget_class, ItnParameterMenu, name);
  gtk_widget_class_bind_template_child (widget_class, ItnParameterMenu, list);
  gtk_widget_class_bind_template_child (widget_class, ItnParameterMenu, make);
  gtk_widget_class_bind_template_child (widget_class, ItnParameterMenu, resolve);
  gtk_widget_class_bind_template_child (widget_class, ItnParameterMenu, note);
  gtk_widget_class_bind_template_callback (widget_class, fill);
  gtk_widget_class_bind_template_callback (widget_class, insert);
  gtk_widget_class_bind_template_callback (widget_class, make);
  gtk_widget_class_bind_template_callback (widget_class, resolve);
}

static void
itn_parameter_menu_init (ItnParameterMenu *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  itn_offer_list_take_keys (self->list, GTK_WIDGET (self->name));
}

/* A form has many of these buttons, and few are ever opened. */
static void
create_menu (GtkMenuButton *button, gpointer field)
{
  ItnParameterMenu *self;

  if (gtk_menu_button_get_popover (button) != NULL)
    return;
  self = g_object_new (itn_parameter_menu_get_type (), NULL);
  self->field = field;
  gtk_menu_button_set_popover (button, GTK_WIDGET (self));
}

static void
update_button (GtkWidget *button, ItnEditorField *field)
{
  itn_widget_set_style (button, "used", strstr (itn_editor_field_get_text (field), "${") != NULL);
}

GtkWidget *
itn_parameter_menu_new (ItnEditorField *field)
{
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "child", gtk_label_new ("${}"),
                                    "has-frame", FALSE, "valign", GTK_ALIGN_START, NULL);
  g_autofree char *hint =
      g_strdup_printf (_ ("Use a parameter for “%s”"), itn_editor_field_get_title (field));

  gtk_widget_add_css_class (button, "parameter-button");
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (button), create_menu, field, NULL);
  itn_button_set_hint (button, hint);
  itn_editor_field_follow (field, "changed", update_button, button);
  return button;
}
