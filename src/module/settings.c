#include "module/settings.h"

#include "module/field.h"
#include <glib/gi18n.h>
#include <itinera/base/error.h>

struct _ItnSettings
{
  gint references;
  const ItnModuleType *type;
  ItnSettings *unbound; /* if set, it owns `texts` and every field that does not bind */
  GStrv texts;
  char *data;
  gboolean pending;
  gboolean bound;
};

typedef struct
{
  ItnFaultFunc report;
  gpointer report_data;
  GError *first;
} Faults;

/* Takes `error`. */
static void
add_fault (Faults *faults, const ItnProperty *property, GError *error)
{
  if (property != NULL)
    g_prefix_error (&error, "%s: ", _ (property->title != NULL ? property->title : property->name));
  if (faults->report != NULL)
    faults->report (property, error, faults->report_data);
  if (faults->first == NULL)
    faults->first = error;
  else
    g_error_free (error);
}

/* Takes `self`, and gives it back unless there were faults. */
static ItnSettings *
conclude (ItnSettings *self, Faults *faults, GError **error)
{
  if (faults->first == NULL)
    return self;
  g_propagate_error (error, faults->first);
  itn_settings_unref (self);
  return NULL;
}

static gboolean
is_blank (const char *text)
{
  return text[strspn (text, " \t\r\n")] == '\0';
}

/* A value comes from the property or from the input that stands in for it, never from both. */
static gboolean
check_presence (const ItnProperty *property, const char *text, gboolean replaced, GError **error)
{
  if (replaced && *text != '\0')
    return itn_fail (error, ITN_ERROR_PROPERTY,
                     _ ("This is set, and the \"%s\" input is connected too. Clear one of them."),
                     property->replaced_by);
  if (replaced || !property->required || !is_blank (text))
    return TRUE;
  if (property->replaced_by != NULL)
    return itn_fail (error, ITN_ERROR_PROPERTY,
                     _ ("This is empty. Fill it in, or connect the \"%s\" input."),
                     property->replaced_by);
  return itn_fail (error, ITN_ERROR_PROPERTY, _ ("This is empty. Fill it in."));
}

static gboolean
read_property (ItnSettings *self,
               const ItnPropertyTexts *texts,
               guint index,
               ItnParameters *parameters,
               GError **error)
{
  const ItnProperty *property = &self->type->properties[index];
  const char *written = texts->texts[index];
  int input = property->replaced_by != NULL
                  ? itn_ports_find (self->type->inputs, property->replaced_by)
                  : -1;
  gboolean replaced = input >= 0 && (texts->connected >> input & 1);
  gboolean pending = itn_parameters_are_pending (parameters, written);

  if (property->fixed && strstr (written, "${") != NULL)
    return itn_fail (error, ITN_ERROR_PROPERTY,
                     _ ("This cannot hold a parameter, as it must be known while editing."));
  if (pending)
    {
      self->pending = TRUE;
      self->texts[index] = g_strdup (written);
      return check_presence (property, written, replaced, error) &&
             itn_field_parse (property, itn_property_get_default (property),
                              self->data + property->offset, error);
    }

  self->texts[index] =
      itn_parameters_expand (parameters, written, property->kind, texts->folders[index], error);
  return self->texts[index] != NULL &&
         check_presence (property, self->texts[index], replaced, error) &&
         itn_field_parse (property, self->texts[index], self->data + property->offset, error);
}

ItnSettings *
itn_settings_new (const ItnPropertyTexts *texts,
                  ItnParameters *parameters,
                  ItnFaultFunc report,
                  gpointer report_data,
                  GError **error)
{
  const ItnModuleType *type = texts->type;
  guint count = itn_module_type_count_properties (type);
  ItnSettings *self = g_new (ItnSettings, 1);
  Faults faults = { report, report_data };
  GError *fault = NULL;

  *self = (ItnSettings){ .references = 1, .type = type, .bound = TRUE };
  self->texts = g_new0 (char *, count + 1);
  self->data = g_malloc0 (MAX (type->settings_size, 1));
  for (guint i = 0; i < count; i++)
    {
      if (!read_property (self, texts, i, parameters, &fault))
        add_fault (&faults, &type->properties[i], g_steal_pointer (&fault));
      if (self->texts[i] == NULL)
        self->texts[i] = g_strdup ("");
      self->bound &= !itn_field_binds (&type->properties[i]);
    }

  if (faults.first == NULL && !self->pending && type->check != NULL &&
      !type->check (self->data, &fault))
    add_fault (&faults, NULL, fault);
  return conclude (self, &faults, error);
}

ItnSettings *
itn_settings_bind (ItnSettings *unbound,
                   const ItnPortColumns *inputs,
                   ItnFaultFunc report,
                   gpointer report_data,
                   GError **error)
{
  static const ItnPortColumns unknown = { NULL };
  const ItnModuleType *type = unbound->type;
  Faults faults = { report, report_data };
  ItnSettings *self;

  if (unbound->bound)
    return itn_settings_ref (unbound);

  self = g_new (ItnSettings, 1);
  *self = (ItnSettings){ 1, type, itn_settings_ref (unbound), unbound->texts };
  self->data = g_memdup2 (unbound->data, type->settings_size);
  self->pending = unbound->pending;
  self->bound = TRUE;
  for (const ItnProperty *property = type->properties; property->name != NULL; property++)
    {
      int input = itn_property_find_input (property, type);
      GError *fault = NULL;

      if (itn_field_binds (property) &&
          !itn_field_bind (property, unbound->data + property->offset,
                           input >= 0 ? &inputs[input] : &unknown, self->data + property->offset,
                           &self->bound, &fault))
        add_fault (&faults, property, fault);
    }
  return conclude (self, &faults, error);
}

ItnSettings *
itn_settings_ref (ItnSettings *self)
{
  g_atomic_int_inc (&self->references);
  return self;
}

void
itn_settings_unref (ItnSettings *self)
{
  if (!g_atomic_int_dec_and_test (&self->references))
    return;

  for (const ItnProperty *each = self->type->properties; each != NULL && each->name != NULL; each++)
    if (self->unbound == NULL || itn_field_binds (each))
      itn_field_clear (each, self->data + each->offset);
  if (self->unbound != NULL)
    itn_settings_unref (self->unbound);
  else
    g_strfreev (self->texts);
  g_free (self->data);
  g_free (self);
}

const void *
itn_settings_get_data (ItnSettings *self)
{
  return self->data;
}

const void *
itn_settings_get_field (ItnSettings *self, const char *name)
{
  int index = itn_module_type_find_property (self->type, name);

  g_assert (index >= 0);
  return self->data + self->type->properties[index].offset;
}

const char *
itn_settings_get_text (ItnSettings *self, guint index)
{
  return self->texts[index];
}

gboolean
itn_settings_are_pending (ItnSettings *self)
{
  return self->pending;
}

gboolean
itn_settings_are_bound (ItnSettings *self)
{
  return self->bound;
}

int
itn_property_find_input (const ItnProperty *property, const ItnModuleType *type)
{
  if (property->input != NULL)
    return itn_ports_find (type->inputs, property->input);
  for (int i = 0; type->inputs != NULL && type->inputs[i].name != NULL; i++)
    if (type->inputs[i].type == &itn_table_type)
      return i;
  return -1;
}

gboolean
itn_property_check (const ItnProperty *property,
                    const char *text,
                    const ItnPortColumns *columns,
                    GError **error)
{
  ItnAnyField field = { .columns = { 0 } };
  ItnAnyField bound = { .columns = { 0 } };
  gboolean complete;
  gboolean good =
      (property->replaced_by != NULL || check_presence (property, text, FALSE, error)) &&
      itn_field_parse (property, text, &field, error);

  if (good && columns != NULL && itn_field_binds (property))
    {
      good = itn_field_bind (property, &field, columns, &bound, &complete, error);
      itn_field_clear (property, &bound);
    }
  itn_field_clear (property, &field);
  return good;
}
