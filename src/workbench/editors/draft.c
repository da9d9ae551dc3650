#include "workbench/editors/draft.h"

#include "itinerary/edits.h"
#include <glib/gi18n.h>

struct _ItnPropertyDraft
{
  ItnItinerary *itinerary;
  ItnChecker *checker;
  ItnNode *node;
  ItnPropertyTexts texts;
  guint count;
  GHashTable *faults; /* by property */
};

ItnPropertyDraft *
itn_property_draft_new (ItnItinerary *itinerary, ItnChecker *checker, ItnNode *node)
{
  ItnPropertyDraft *self = g_new0 (ItnPropertyDraft, 1);
  const ItnModuleType *type = itn_node_get_module_type (node);

  self->itinerary = g_object_ref (itinerary);
  self->checker = g_object_ref (checker);
  self->node = g_object_ref (node);
  self->count = itn_module_type_count_properties (type);
  self->faults = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->texts = (ItnPropertyTexts){ type, g_new0 (char *, self->count + 1),
                                    g_new0 (char *, self->count + 1) };
  for (guint i = 0; i < self->count; i++)
    {
      self->texts.texts[i] = g_strdup (itn_node_get_text (node, type->properties[i].name));
      self->texts.folders[i] = g_strdup (itn_itinerary_get_folder (itinerary));
    }
  for (guint i = 0; i < itn_ports_count (type->inputs); i++)
    if (itn_itinerary_find_wire (itinerary, node, ITN_SIDE_INPUT, type->inputs[i].name) != NULL)
      self->texts.connected |= G_GUINT64_CONSTANT (1) << i;
  return self;
}

void
itn_property_draft_free (ItnPropertyDraft *self)
{
  g_strfreev (self->texts.texts);
  g_strfreev (self->texts.folders);
  g_hash_table_unref (self->faults);
  g_object_unref (self->node);
  g_object_unref (self->checker);
  g_object_unref (self->itinerary);
  g_free (self);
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
  char *copy = g_strdup (text);

  g_free (*find_text (self, property));
  *find_text (self, property) = copy;
}

const ItnPortColumns *
itn_property_draft_get_columns (ItnPropertyDraft *self, const ItnProperty *property)
{
  int input = itn_property_find_input (property, self->texts.type);
  const ItnPortColumns *columns =
      input < 0 ? NULL
                : itn_checker_get_columns (self->checker, self->node, ITN_SIDE_INPUT,
                                           self->texts.type->inputs[input].name);

  return columns != NULL && columns->schema != NULL ? columns : NULL;
}

const char *
itn_property_draft_get_folder (ItnPropertyDraft *self)
{
  return itn_itinerary_get_folder (self->itinerary);
}

static ItnParameters *
get_parameters (ItnPropertyDraft *self)
{
  ItnAnalysis *analysis = itn_checker_get_analysis (self->checker);

  return analysis != NULL ? analysis->top->parameters : NULL;
}

char *
itn_property_draft_expand (ItnPropertyDraft *self, const ItnProperty *property)
{
  ItnParameters *parameters = get_parameters (self);
  const char *text = *find_text (self, property);

  if (parameters == NULL || itn_parameters_are_pending (parameters, text))
    return NULL;
  return itn_parameters_expand (parameters, text, property->kind,
                                itn_property_draft_get_folder (self), NULL);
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

void
itn_property_draft_check (ItnPropertyDraft *self)
{
  ItnSettings *settings;

  g_hash_table_remove_all (self->faults);
  if (get_parameters (self) == NULL)
    return;
  settings = itn_settings_new (&self->texts, get_parameters (self), note_fault, self, NULL);
  if (settings != NULL)
    itn_settings_unref (settings);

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

const char *
itn_property_draft_get_fault (ItnPropertyDraft *self, const ItnProperty *property)
{
  return g_hash_table_lookup (self->faults, property);
}

void
itn_property_draft_apply (ItnPropertyDraft *self)
{
  itn_edit_begin_group (self->itinerary);
  for (guint i = 0; i < self->count; i++)
    {
      const char *name = self->texts.type->properties[i].name;

      if (!g_str_equal (self->texts.texts[i], itn_node_get_text (self->node, name)))
        itn_edit_set_text (self->itinerary, self->node, name, self->texts.texts[i]);
    }
  itn_edit_end_group (self->itinerary);
}

char *
itn_property_escape (const char *text)
{
  GString *escaped = g_string_new (text);

  g_string_replace (escaped, "${", "$${", 0);
  return g_string_free (escaped, FALSE);
}
