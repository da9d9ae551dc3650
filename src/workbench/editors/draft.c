#include "workbench/editors/draft.h"

#include "itinerary/edits.h"
#include "workbench/editors/outliner.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

struct _ItnPropertyDraft
{
  GObject parent_instance;

  ItnEditorScope *scope;
  ItnNode *node;
  ItnOutliner *outliner; /* or NULL */
  ItnPropertyTexts texts;
  GStrv originals;
  guint count;
  GHashTable *faults; /* by property */
};

G_DEFINE_FINAL_TYPE (ItnPropertyDraft, itn_property_draft, G_TYPE_OBJECT)

static guint changed_signal;

static void
announce (ItnPropertyDraft *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
note_fault (const ItnProperty *property, const GError *error, gpointer data)
{
  ItnPropertyDraft *self = data;
  g_autofree char *title = g_strconcat (
      property != NULL && property->title != NULL ? _ (property->title) : "", ": ", NULL);
  /* The editor shows a fault beside the title that it starts with. */
  gsize skip = g_str_has_prefix (error->message, title) ? strlen (title) : 0;

  g_hash_table_insert (self->faults, (gpointer) property,
                       g_utf8_make_valid (error->message + skip, -1));
}

static void
find_faults (ItnPropertyDraft *self, ItnParameters *parameters)
{
  ItnSettings *settings = itn_settings_new (&self->texts, parameters, note_fault, self, NULL);

  g_clear_pointer (&settings, itn_settings_unref);
  /* One at a time, so that a fault in one property does not hide a wrong column in another. */
  for (guint i = 0; i < self->count; i++)
    {
      const ItnProperty *property = &self->texts.type->properties[i];
      g_autofree char *text = itn_property_draft_expand (self, property);
      g_autoptr (GError) error = NULL;

      if (text != NULL && !g_hash_table_contains (self->faults, property) &&
          !itn_property_check (property, text, itn_property_draft_get_columns (self, property),
                               &error))
        note_fault (property, error, self);
    }
}

static void
ask_outliner (ItnPropertyDraft *self, ItnParameters *parameters)
{
  const ItnPort *ports = self->texts.type->inputs;
  g_autofree ItnPortColumns *inputs = g_new0 (ItnPortColumns, itn_ports_count (ports) + 1);

  for (guint i = 0; i < itn_ports_count (ports); i++)
    {
      const ItnPortColumns *columns =
          itn_editor_scope_get_columns (self->scope, self->node, ports[i].name);

      if (columns != NULL)
        inputs[i] = *columns;
    }
  itn_outliner_ask (self->outliner, &self->texts, parameters, inputs);
}

static void
check (ItnPropertyDraft *self)
{
  ItnParameters *parameters = itn_editor_scope_get_parameters (self->scope);

  g_hash_table_remove_all (self->faults);
  if (parameters != NULL)
    find_faults (self, parameters);
  if (parameters != NULL && self->outliner != NULL)
    ask_outliner (self, parameters);
  announce (self);
}

static void
itn_property_draft_finalize (GObject *object)
{
  ItnPropertyDraft *self = ITN_PROPERTY_DRAFT (object);

  g_strfreev (self->texts.texts);
  g_strfreev (self->texts.folders);
  g_strfreev (self->originals);
  g_hash_table_unref (self->faults);
  g_clear_object (&self->outliner);
  g_object_unref (self->node);
  g_object_unref (self->scope);
  G_OBJECT_CLASS (itn_property_draft_parent_class)->finalize (object);
}

static void
itn_property_draft_class_init (ItnPropertyDraftClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = itn_property_draft_finalize;
  changed_signal = itn_signal_new ("changed", ITN_TYPE_PROPERTY_DRAFT);
}

static void
itn_property_draft_init (ItnPropertyDraft *self)
{
  self->faults = g_hash_table_new_full (NULL, NULL, NULL, g_free);
}

ItnPropertyDraft *
itn_property_draft_new (ItnEditorScope *scope, ItnNode *node)
{
  ItnPropertyDraft *self = g_object_new (ITN_TYPE_PROPERTY_DRAFT, NULL);
  ItnItinerary *itinerary = itn_editor_scope_get_itinerary (scope);
  const ItnModuleType *type = itn_node_get_module_type (node);

  self->scope = g_object_ref (scope);
  self->node = g_object_ref (node);
  self->count = itn_module_type_count_properties (type);
  self->texts = (ItnPropertyTexts){ type, g_new0 (char *, self->count + 1),
                                    g_new0 (char *, self->count + 1) };
  for (guint i = 0; i < self->count; i++)
    {
      self->texts.texts[i] = g_strdup (itn_node_get_text (node, type->properties[i].name));
      self->texts.folders[i] = g_strdup (itn_itinerary_get_folder (itinerary));
    }
  self->originals = g_strdupv (self->texts.texts);
  for (guint i = 0; i < itn_ports_count (type->inputs); i++)
    if (itn_itinerary_find_wire (itinerary, node, ITN_SIDE_INPUT, type->inputs[i].name) != NULL)
      self->texts.connected |= G_GUINT64_CONSTANT (1) << i;

  self->outliner = itn_outliner_new (type);
  if (self->outliner != NULL)
    itn_follow (self->outliner, "changed", announce, self);
  itn_follow (scope, "changed", check, self);
  check (self);
  return self;
}

ItnEditorScope *
itn_property_draft_get_scope (ItnPropertyDraft *self)
{
  return self->scope;
}

ItnNode *
itn_property_draft_get_node (ItnPropertyDraft *self)
{
  return self->node;
}

const char *
itn_property_draft_get_folder (ItnPropertyDraft *self)
{
  return itn_itinerary_get_folder (itn_editor_scope_get_itinerary (self->scope));
}

static char **
find_text (ItnPropertyDraft *self, const ItnProperty *property)
{
  return &self->texts.texts[property - self->texts.type->properties];
}

const char *
itn_property_draft_get_text (ItnPropertyDraft *self, const ItnProperty *property)
{
  return *find_text (self, property);
}

void
itn_property_draft_set_text (ItnPropertyDraft *self, const ItnProperty *property, const char *text)
{
  char *old = *find_text (self, property);

  if (g_str_equal (old, text))
    return;
  *find_text (self, property) = g_strdup (text);
  g_free (old);
  check (self);
}

char *
itn_property_draft_expand (ItnPropertyDraft *self, const ItnProperty *property)
{
  ItnParameters *parameters = itn_editor_scope_get_parameters (self->scope);
  const char *text = *find_text (self, property);

  if (parameters == NULL || itn_parameters_are_pending (parameters, text))
    return NULL;
  return itn_parameters_expand (parameters, text, property->kind,
                                itn_property_draft_get_folder (self), NULL);
}

char *
itn_property_draft_dup_linked_path (ItnPropertyDraft *self)
{
  const ItnModuleType *type = self->texts.type;
  g_autofree char *path =
      type->role == ITN_ROLE_NESTED
          ? itn_property_draft_expand (
                self, &type->properties[itn_module_type_find_property (type, "path")])
          : NULL;

  return path != NULL && g_path_is_absolute (path) ? g_steal_pointer (&path) : NULL;
}

const char *
itn_property_draft_get_fault (ItnPropertyDraft *self, const ItnProperty *property)
{
  if (property == NULL && self->outliner != NULL && g_hash_table_size (self->faults) == 0)
    return itn_outliner_get_fault (self->outliner);
  return g_hash_table_lookup (self->faults, property);
}

const ItnPortColumns *
itn_property_draft_get_columns (ItnPropertyDraft *self, const ItnProperty *property)
{
  int input = itn_property_find_input (property, self->texts.type);

  if (property->names_from != NULL && self->outliner != NULL)
    return itn_outliner_get_columns (self->outliner, property);
  return input >= 0 ? itn_editor_scope_get_columns (self->scope, self->node,
                                                    self->texts.type->inputs[input].name)
                    : NULL;
}

gboolean
itn_property_draft_is_edited (ItnPropertyDraft *self)
{
  return !g_strv_equal ((const char *const *) self->originals,
                        (const char *const *) self->texts.texts);
}

void
itn_property_draft_apply (ItnPropertyDraft *self)
{
  ItnItinerary *itinerary = itn_editor_scope_get_itinerary (self->scope);

  itn_edit_begin_group (itinerary);
  for (guint i = 0; i < self->count; i++)
    {
      const char *name = self->texts.type->properties[i].name;

      if (g_str_equal (self->texts.texts[i], itn_node_get_text (self->node, name)))
        continue;
      itn_editor_scope_declare_used (self->scope, self->texts.texts[i]);
      itn_edit_set_text (itinerary, self->node, name, self->texts.texts[i]);
    }
  itn_edit_end_group (itinerary);
}
