/* The properties of all the modules in a nested itinerary. Those of a linked one belong to its
 * file, so applying saves that. */
#include "workbench/editors/dialogs.h"

#include "itinerary/edits.h"
#include "itinerary/nesting.h"
#include "workbench/editors/editor-dialog.h"
#include "workbench/editors/property-form.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <itinera/base/error.h>

/* Further modules start folded, and get their forms when they are opened. */
#define MOST_UNFOLDED 12

typedef struct
{
  ItnItinerary *itinerary;
  char *xml;         /* as the file was when the window opened; NULL if it is not ours to save */
  GPtrArray *drafts; /* of its modules, and of those embedded in it */
} Document;

typedef struct
{
  Document *document;
  ItnEditorScope *scope;
  ItnNode *node;
} Section;

G_DECLARE_FINAL_TYPE (ItnNestedDialog, itn_nested_dialog, ITN, NESTED_DIALOG, ItnEditorDialog)

struct _ItnNestedDialog
{
  ItnEditorDialog parent_instance;

  GPtrArray *documents; /* the one in view, then the linked ones */
  guint n_sections;
};

G_DEFINE_FINAL_TYPE (ItnNestedDialog, itn_nested_dialog, ITN_TYPE_EDITOR_DIALOG)

static void
free_document (gpointer data)
{
  Document *document = data;

  g_ptr_array_unref (document->drafts);
  g_object_unref (document->itinerary);
  g_free (document->xml);
  g_free (document);
}

static Document *
add_document (ItnNestedDialog *self, ItnItinerary *itinerary, gboolean saves)
{
  Document *document = g_new (Document, 1);

  *document = (Document){ g_object_ref (itinerary), saves ? itn_itinerary_to_xml (itinerary) : NULL,
                          g_ptr_array_new_with_free_func (g_object_unref) };
  g_ptr_array_add (self->documents, document);
  return document;
}

static gboolean
is_edited (const Document *document)
{
  for (guint i = 0; i < document->drafts->len; i++)
    if (itn_property_draft_is_edited (document->drafts->pdata[i]))
      return TRUE;
  return FALSE;
}

static void
apply_drafts (const Document *document)
{
  itn_edit_begin_group (document->itinerary);
  for (guint i = 0; i < document->drafts->len; i++)
    itn_property_draft_apply (document->drafts->pdata[i]);
  itn_edit_end_group (document->itinerary);
}

static gboolean
save (Document *document, GError **error)
{
  g_autofree char *path = g_strdup (itn_itinerary_get_path (document->itinerary));
  g_autoptr (ItnItinerary) now = itn_itinerary_load (path, error);
  g_autofree char *xml = now != NULL ? itn_itinerary_to_xml (now) : NULL;

  if (now == NULL)
    return FALSE;
  if (!g_str_equal (xml, document->xml))
    return itn_fail (error, ITN_ERROR_FILE,
                     _ ("%s has been changed by something else, so it was not saved. Cancel, and "
                        "open this window again."),
                     path);
  apply_drafts (document);
  if (!itn_itinerary_save (document->itinerary, path, error))
    return FALSE;
  g_free (document->xml);
  document->xml = itn_itinerary_to_xml (document->itinerary);
  return TRUE;
}

/* Files go first, so that the window can stay open with nothing else changed if one fails. */
static gboolean
apply (ItnEditorDialog *dialog)
{
  GPtrArray *documents = ITN_NESTED_DIALOG (dialog)->documents;
  g_autoptr (GError) error = NULL;
  gboolean saved = FALSE;

  for (guint i = 0; error == NULL && i < documents->len; i++)
    {
      Document *document = documents->pdata[i];

      if (document->xml != NULL && is_edited (document))
        saved |= save (document, &error);
    }
  for (guint i = 0; error == NULL && i < documents->len; i++)
    if (((Document *) documents->pdata[i])->xml == NULL)
      apply_drafts (documents->pdata[i]);
  if (saved)
    itn_itinerary_reload_links (((Document *) documents->pdata[0])->itinerary);
  if (error != NULL)
    itn_toast (GTK_WIDGET (itn_editor_dialog_get_content (dialog)), error->message);
  return error == NULL;
}

static GtkWidget *
new_form (ItnNestedDialog *self, const Section *section)
{
  ItnPropertyDraft *draft = itn_property_draft_new (section->scope, section->node);

  g_ptr_array_add (section->document->drafts, draft);
  itn_editor_dialog_watch (ITN_EDITOR_DIALOG (self), draft);
  return itn_property_form_new (draft);
}

static void
free_section (gpointer data)
{
  Section *section = data;

  g_object_unref (section->scope);
  g_object_unref (section->node);
  g_free (section);
}

static void
on_unfolded (ItnNestedDialog *self, GParamSpec *spec, GtkExpander *expander)
{
  if (gtk_expander_get_child (expander) == NULL)
    gtk_expander_set_child (expander,
                            new_form (self, g_object_get_data (G_OBJECT (expander), "section")));
}

static void
add_section (ItnNestedDialog *self, GtkBox *box, Section section, const char *path)
{
  const ItnModuleType *type = itn_node_get_module_type (section.node);
  GtkWidget *heading = g_object_new (GTK_TYPE_BOX, "spacing", 10, "margin-start", 6, NULL);
  GtkWidget *expander = g_object_new (GTK_TYPE_EXPANDER, "label-widget", heading, NULL);
  GtkWidget *label = itn_label_new_short (path, NULL);

  gtk_label_set_max_width_chars (GTK_LABEL (label), 36);
  gtk_box_append (GTK_BOX (heading), itn_module_icon_new (type, 28));
  gtk_box_append (GTK_BOX (heading), label);
  gtk_box_append (GTK_BOX (heading), itn_label_new_short (_ (type->title), "section-type"));
  gtk_widget_add_css_class (expander, "module-section");
  itn_widget_set_name (expander, path);

  g_object_ref (section.scope);
  g_object_ref (section.node);
  g_object_set_data_full (G_OBJECT (expander), "section", g_memdup2 (&section, sizeof section),
                          free_section);
  itn_follow (expander, "notify::expanded", on_unfolded, self);
  gtk_expander_set_expanded (GTK_EXPANDER (expander), self->n_sections++ < MOST_UNFOLDED);
  gtk_box_append (box, expander);
}

static void G_GNUC_PRINTF (2, 3) add_note (GtkBox *box, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  gtk_box_append (box, itn_label_new_wrapped (text, "link-note"));
}

static gboolean
is_file (ItnItinerary *itinerary, const char *path)
{
  const char *own = itn_itinerary_get_path (itinerary);
  GStatBuf one, other;

  return own != NULL && g_stat (own, &one) == 0 && g_stat (path, &other) == 0 &&
         one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

/* The tab's own copy, if the user has been inside it, or else the file as it is. */
static ItnItinerary *
dup_linked (ItnNestedDialog *self, const char *path, GError **error)
{
  g_autoptr (GPtrArray) entered =
      itn_session_dup_documents (itn_editor_dialog_get_session (ITN_EDITOR_DIALOG (self)));

  for (guint i = 0; i < entered->len; i++)
    if (is_file (entered->pdata[i], path))
      return g_object_ref (entered->pdata[i]);
  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return itn_itinerary_load (path, error);
  itn_fail (error, ITN_ERROR_FILE, _ ("There is no itinerary file %s."), path);
  return NULL;
}

/* Says where the edits will go. NULL, with the reason, if its modules are not to be listed. */
static Document *
open_link (ItnNestedDialog *self, GtkBox *box, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (ItnItinerary) linked = NULL;
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < self->documents->len; i++)
    if (is_file (((Document *) self->documents->pdata[i])->itinerary, path))
      {
        add_note (box, _ ("The modules of %s are listed once, further up."), name);
        return NULL;
      }
  linked = dup_linked (self, path, &error);
  if (error != NULL)
    add_note (box, "%s", error->message);
  else if (itn_itinerary_is_modified (linked))
    add_note (box, _ ("These modules are in %s. Changes join its other unsaved ones."), name);
  else if (g_access (path, W_OK) != 0)
    add_note (box, _ ("These modules are in %s, which is read-only. Embed it to change them."),
              name);
  else
    add_note (box,
              _ ("These modules are in %s. Apply saves changes to that file, for every itinerary "
                 "that links to it, and Undo here does not take them back."),
              name);
  return linked != NULL ? add_document (self, linked, !itn_itinerary_is_modified (linked)) : NULL;
}

static void
add_inside (ItnNestedDialog *self, GtkBox *outer_box, Section host, const char *prefix)
{
  ItnItinerary *inner = itn_node_get_embedded (host.node);
  g_autofree char *path = inner == NULL ? itn_node_dup_linked_path (host.node) : NULL;
  Document *document = path != NULL ? open_link (self, outer_box, path) : host.document;
  g_autoptr (ItnEditorScope) scope = NULL;
  GtkWidget *box;

  if (document == NULL || (inner == NULL && path == NULL))
    return;
  inner = inner != NULL ? inner : document->itinerary;
  scope = itn_editor_scope_new_inner (host.scope, host.node, inner);
  box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 12);
  gtk_widget_set_sensitive (box, path == NULL || g_access (path, W_OK) == 0);
  gtk_widget_set_visible (box, FALSE);
  gtk_box_append (outer_box, box);

  for (guint i = 0; i < itn_itinerary_get_nodes (inner)->len; i++)
    {
      Section section = { document, scope, itn_itinerary_get_nodes (inner)->pdata[i] };
      const ItnModuleType *type = itn_node_get_module_type (section.node);
      g_autofree char *label = g_strconcat (prefix, itn_node_get_label (section.node), NULL);
      g_autofree char *deeper = g_strconcat (label, " / ", NULL);

      if (type == NULL || itn_module_type_count_properties (type) == 0)
        continue;
      gtk_widget_set_visible (box, TRUE);
      add_section (self, GTK_BOX (box), section, label);
      if (type->role == ITN_ROLE_NESTED)
        add_inside (self, GTK_BOX (box), section, deeper);
    }
}

static void
itn_nested_dialog_finalize (GObject *object)
{
  g_ptr_array_unref (ITN_NESTED_DIALOG (object)->documents);
  G_OBJECT_CLASS (itn_nested_dialog_parent_class)->finalize (object);
}

static void
itn_nested_dialog_class_init (ItnNestedDialogClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = itn_nested_dialog_finalize;
  ITN_EDITOR_DIALOG_CLASS (klass)->apply = apply;
}

static void
itn_nested_dialog_init (ItnNestedDialog *self)
{
  self->documents = g_ptr_array_new_with_free_func (free_document);
}

void
itn_nested_dialog_open (GtkWidget *parent, ItnSession *session, ItnNode *node)
{
  const ItnModuleType *type = itn_node_get_module_type (node);
  ItnEditorDialog *dialog;
  ItnNestedDialog *self;
  Section host = { .node = node };
  GtkWidget *form;

  if (type == NULL || type->role != ITN_ROLE_NESTED)
    {
      itn_property_dialog_open (parent, session, node);
      return;
    }
  dialog =
      itn_editor_dialog_new (itn_nested_dialog_get_type (), parent, session, _ ("All Properties"));
  if (dialog == NULL)
    return;
  self = ITN_NESTED_DIALOG (dialog);
  host.scope = itn_editor_dialog_get_scope (dialog);
  host.document = add_document (self, itn_editor_scope_get_itinerary (host.scope), FALSE);
  itn_editor_dialog_add_heading (dialog, type, itn_node_get_label (node),
                                 _ ("This nested itinerary, and every module in it."));
  form = new_form (self, &host);
  gtk_box_append (itn_editor_dialog_get_content (dialog), form);
  add_inside (self, itn_editor_dialog_get_content (dialog), host, "");
  itn_editor_dialog_present (dialog, form);
}
