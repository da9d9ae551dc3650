/* Questions about a descriptor. */
#include <glib/gi18n.h>
#include <itinera/module/outline.h>

const char *
itn_kind_get_title (ItnKind kind)
{
  static const char *const titles[] = {
    [ITN_KIND_INPUT] = N_ ("Input"),         [ITN_KIND_PREPARE] = N_ ("Data Prep"),
    [ITN_KIND_COMPUTE] = N_ ("Compute"),     [ITN_KIND_OUTPUT] = N_ ("Output"),
    [ITN_KIND_INTERACT] = N_ ("User Input"), [ITN_KIND_VIEW] = N_ ("Visualization"),
    [ITN_KIND_FLOW] = N_ ("Flow"),
  };

  return _ (titles[kind]);
}

int
itn_ports_find (const ItnPort *ports, const char *name)
{
  for (int i = 0; ports != NULL && ports[i].name != NULL; i++)
    if (g_str_equal (ports[i].name, name))
      return i;
  return -1;
}

guint
itn_ports_count (const ItnPort *ports)
{
  guint count = 0;

  while (ports != NULL && ports[count].name != NULL)
    count++;
  return count;
}

int
itn_module_type_find_property (const ItnModuleType *self, const char *name)
{
  for (int i = 0; self->properties != NULL && self->properties[i].name != NULL; i++)
    if (g_str_equal (self->properties[i].name, name))
      return i;
  return -1;
}

guint
itn_module_type_count_properties (const ItnModuleType *self)
{
  guint count = 0;

  while (self->properties != NULL && self->properties[count].name != NULL)
    count++;
  return count;
}

gboolean
itn_outline_same_columns (const void *settings, ItnOutline *outline, GError **error)
{
  const ItnPortColumns *input = &outline->inputs[0];

  for (guint i = 0; input->schema != NULL && i < itn_ports_count (outline->type->outputs); i++)
    if (itn_port_types_fit (outline->type->outputs[i].type, &itn_table_type))
      outline->outputs[i] = (ItnPortColumns){ itn_schema_ref (input->schema), input->partial };
  return TRUE;
}
