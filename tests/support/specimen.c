#include "support/specimen.h"

#include "itinerary/columns.h"
#include "support/files.h"
#include "support/running.h"
#include "support/tables.h"

#include <glib/gstdio.h>

#define SAMPLE_ROWS 13
/* The longest chain of modules that may be needed to make an input. */
#define MAX_MAKERS 3

typedef struct
{
  ItnSpecimen public;
  const ItnModuleType *type;
  ItnSpecimenRows sample;
  GHashTable *paths; /* an input that stands in for a path property, to that path */
  ItnColumnMap *columns;
} Specimen;

static ItnValue *
make_table (ItnSpecimenRows sample)
{
  static const char *const regions[] = { "north", "south", "east" };
  static const char *const sizes[] = { "small", "large", "medium", "large", "small" };
  g_autoptr (GString) text =
      g_string_new ("id:integer,quantity:integer,price:real,region:text,size:category,"
                    "paid:boolean,day:date,at:timestamp");

  for (int i = 0; i < SAMPLE_ROWS && sample != ITN_SAMPLE_NO_ROWS; i++)
    if (sample == ITN_SAMPLE_ALL_MISSING)
      g_string_append (text, " / ,,,,,,,");
    else if (i == 7)
      g_string_append (text, " / 8,,,,,,,");
    else /* Prices are quarters, so that their sums are exact in any order. */
      g_string_append_printf (text, " / %d,%d,%d.%d,%s,%s,%s,2024-02-%02d,2024-03-01 %02d:30:00",
                              i + 1, 1 + i * 7 % 11, 5 + i * 37 % 90, 25 * (1 + i % 3),
                              regions[i % 3], sizes[i % 5], i % 4 == 1 ? "false" : "true", 29 - i,
                              i);
  return itn_value_new_table (itn_test_table (text->str));
}

static void
run_helper (ItnSpecimen *helper)
{
  g_autoptr (GError) error = NULL;

  itn_harness_run (helper->harness, &error);
  g_assert_no_error (error);
}

static const ItnModuleType *
find_writer (const char *extension)
{
  for (const ItnModuleType *const *type = itn_registry_get_modules (); *type != NULL; type++)
    for (guint i = 0; i < itn_module_type_count_properties (*type); i++)
      if ((*type)->properties[i].writes &&
          g_strcmp0 ((*type)->properties[i].extension, extension) == 0)
        return *type;
  return NULL;
}

static char *
make_file (Specimen *self, const ItnProperty *property)
{
  g_autofree char *name = g_strdup_printf ("%s-%s.%s", self->type->name, property->name,
                                           property->extension ? property->extension : "");
  char *path = itn_test_path (name);

  if (property->writes)
    {
      g_remove (path);
      g_ptr_array_add (self->public.written, g_strdup (path));
      return path;
    }

  const ItnModuleType *type = find_writer (property->extension);

  if (type == NULL || property->extension == NULL)
    g_error ("%s: no module writes a file for \"%s\"", self->type->name, property->name);

  g_autoptr (ItnSpecimen) writer = itn_specimen_new (type, self->sample, FALSE);

  run_helper (writer);
  g_assert_no_errno (g_rename (writer->written->pdata[0], path));
  return path;
}

static void
set_properties (Specimen *self, gboolean optional)
{
  for (guint i = 0; i < itn_module_type_count_properties (self->type); i++)
    {
      const ItnProperty *property = &self->type->properties[i];

      if (property->kind != ITN_PROPERTY_PATH)
        {
          if (property->example != NULL)
            itn_harness_set (self->public.harness, property->name, property->example);
          continue;
        }

      g_autofree char *path = make_file (self, property);

      if (optional && property->replaced_by != NULL)
        g_hash_table_insert (self->paths, (gpointer) property->replaced_by, g_strdup (path));
      else
        itn_harness_set (self->public.harness, property->name, path);
    }
}

/* NULL for a type that only a module can make. */
static ItnValue *
make_plain_value (const ItnPortType *type, ItnSpecimenRows sample)
{
  if (itn_port_type_is_a (&itn_table_type, type))
    return make_table (sample);
  if (type == &itn_number_type)
    return itn_value_new_integer (3);
  return type == &itn_text_type ? itn_value_new_text ("south") : NULL;
}

static const ItnModuleType *find_maker (const ItnPortType *wanted, int depth, const char **output);

static gboolean
can_feed (const ItnModuleType *type, int depth)
{
  for (guint i = 0; i < itn_ports_count (type->inputs); i++)
    {
      const ItnPort *port = &type->inputs[i];
      g_autoptr (ItnValue) plain = make_plain_value (port->type, ITN_SAMPLE_NO_ROWS);
      const char *output;

      if (!port->optional && plain == NULL && find_maker (port->type, depth, &output) == NULL)
        return FALSE;
    }
  return TRUE;
}

/* The module with the shortest chain before it, so that none is asked to feed itself. A reader
 * will not do, as its file would first have to be written. */
static const ItnModuleType *
find_maker (const ItnPortType *wanted, int depth, const char **output)
{
  for (int before = 0; before < depth; before++)
    for (const ItnModuleType *const *type = itn_registry_get_modules (); *type != NULL; type++)
      for (guint i = 0; i < itn_ports_count ((*type)->outputs); i++)
        if ((*type)->kind != ITN_KIND_INPUT &&
            itn_port_type_is_a ((*type)->outputs[i].type, wanted) && can_feed (*type, before))
          {
            *output = (*type)->outputs[i].name;
            return *type;
          }
  return NULL;
}

static void
push (Specimen *self, const char *input, ItnValue *value)
{
  g_ptr_array_add (self->public.inputs, itn_value_ref (value));
  itn_harness_push (self->public.harness, input, value);
}

static void
feed (Specimen *self, const char *input, const ItnPortType *type)
{
  const char *path = g_hash_table_lookup (self->paths, input);
  g_autoptr (ItnValue) value =
      path != NULL ? itn_value_new_path (path) : make_plain_value (type, self->sample);

  if (value != NULL)
    {
      if (self->sample == ITN_SAMPLE_NO_TABLE && itn_value_get_type (value) == &itn_table_type)
        itn_harness_push_nothing (self->public.harness, input);
      else
        push (self, input, g_steal_pointer (&value));
      return;
    }

  const char *output = NULL;
  const ItnModuleType *maker_type = find_maker (type, MAX_MAKERS, &output);

  if (maker_type == NULL)
    g_error ("%s: no module makes a %s for \"%s\"", self->type->name, type->name, input);

  g_autoptr (ItnSpecimen) maker = itn_specimen_new (maker_type, ITN_SAMPLE_ORDINARY, FALSE);

  run_helper (maker);
  push (self, input, itn_value_ref (itn_harness_pull (maker->harness, output)));
  itn_harness_set_columns (self->public.harness, input, itn_specimen_get_columns (maker, output));
}

static void
feed_inputs (Specimen *self, gboolean optional)
{
  for (guint i = 0; i < itn_ports_count (self->type->inputs); i++)
    {
      const ItnPort *port = &self->type->inputs[i];

      for (guint number = 1; number <= (port->grows ? 2 : 1); number++)
        {
          g_autofree char *grown = g_strdup_printf ("%s%u", port->name, number);

          if (optional || !port->optional)
            feed (self, port->grows ? grown : port->name, port->type);
        }
    }
}

ItnSpecimen *
itn_specimen_new (const ItnModuleType *type, ItnSpecimenRows sample, gboolean optional)
{
  Specimen *self = g_new0 (Specimen, 1);
  /* These three work only together. */
  gboolean nests = type->role == ITN_ROLE_NESTED || type->role == ITN_ROLE_INLET ||
                   type->role == ITN_ROLE_OUTLET;

  self->type = type;
  self->sample = sample;
  self->paths = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  self->public.harness = itn_harness_new (nests ? "nested" : type->name);
  self->public.inputs = g_ptr_array_new_with_free_func ((GDestroyNotify) itn_value_unref);
  self->public.written = g_ptr_array_new_with_free_func (g_free);
  if (nests)
    {
      g_autofree char *xml = itn_test_sketch ("In inlet; Out outlet in<In.out");

      itn_harness_embed (self->public.harness, xml);
      feed (self, "In", &itn_table_type);
    }
  else
    {
      set_properties (self, optional);
      feed_inputs (self, optional);
    }
  return &self->public;
}

void
itn_specimen_free (ItnSpecimen *self)
{
  Specimen *whole = (Specimen *) self;

  g_clear_pointer (&whole->columns, itn_column_map_free);
  g_hash_table_unref (whole->paths);
  itn_harness_free (self->harness);
  g_ptr_array_unref (self->inputs);
  g_ptr_array_unref (self->written);
  g_free (whole);
}

const ItnPortColumns *
itn_specimen_get_columns (ItnSpecimen *self, const char *output)
{
  Specimen *whole = (Specimen *) self;

  if (whole->columns == NULL)
    {
      g_autoptr (ItnAnalysis) analysis =
          itn_analysis_new (itn_harness_get_itinerary (self->harness), NULL, NULL, NULL);

      whole->columns = itn_column_map_new (analysis);

      GPtrArray *problems = itn_column_map_get_problems (whole->columns);

      if (problems->len > 0)
        g_error ("Its own examples are marked: %s", ((ItnProblem *) problems->pdata[0])->message);
    }
  return itn_column_map_get (whole->columns, itn_node_get_id (itn_harness_get_node (self->harness)),
                             ITN_SIDE_OUTPUT, output);
}
