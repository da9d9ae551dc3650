/* A nested module in a checkpoint. */
#include "engine/nest.h"

#include "engine/saving.h"

static guint32
count_given (const ItnPackets *kept, const ItnPacket *given)
{
  guint32 count = given != NULL;

  for (const ItnPacket *each = kept->first; given != NULL && each != given; each = each->next)
    count++;
  return count;
}

static GVariant *
save_visit (ItnNest *self, const ItnVisit *visit, ItnSaver *saver)
{
  const ItnVertex *vertex = self->actor.vertex;
  GVariantBuilder ports;

  g_variant_builder_init (&ports, G_VARIANT_TYPE ("a(iub)"));
  for (guint i = 0; i < vertex->n_inputs + vertex->n_outputs; i++)
    g_variant_builder_add (&ports, "(iub)", itn_saver_add_value (saver, visit->inputs[i].argument),
                           count_given (&self->inputs[i].kept, visit->inputs[i].given),
                           visit->inputs[i].done);
  return g_variant_new ("(ia(iub))", itn_saver_add_scope (saver, visit->scope), &ports);
}

GVariant *
itn_nest_save (ItnActor *actor, ItnSaver *saver)
{
  ItnNest *self = (ItnNest *) actor;
  GVariantBuilder kept, counts, visits;

  g_variant_builder_init (&kept, G_VARIANT_TYPE ("a" ITN_PACKETS_FORMAT));
  for (guint i = 0; i < actor->vertex->n_inputs; i++)
    g_variant_builder_add_value (&kept, itn_saver_add_packets (saver, &self->inputs[i].kept));

  g_variant_builder_init (&counts, G_VARIANT_TYPE ("at"));
  for (guint i = 0; i < actor->vertex->n_outputs; i++)
    g_variant_builder_add (&counts, "t", self->outputs[i].n_values);

  g_variant_builder_init (&visits, G_VARIANT_TYPE ("a(ia(iub))"));
  for (guint i = 0; i < self->visits->len; i++)
    g_variant_builder_add_value (&visits, save_visit (self, self->visits->pdata[i], saver));

  return g_variant_new (ITN_NEST_FORMAT, self->n_started, &kept, &counts, &visits);
}

static gboolean
load_visit (ItnNest *self, GVariant *visits, gsize index, ItnLoader *loader)
{
  const ItnVertex *vertex = self->actor.vertex;
  guint n_ports = vertex->n_inputs + vertex->n_outputs;
  g_autofree ItnValue **arguments = g_new0 (ItnValue *, vertex->n_inputs + 1);
  g_autoptr (GVariant) ports = NULL;
  gint32 scope, argument;
  guint32 given;
  ItnVisit *visit;

  g_variant_get_child (visits, index, "(i@a(iub))", &scope, &ports);
  if (g_variant_n_children (ports) != n_ports)
    return FALSE;
  for (guint i = 0; i < vertex->n_inputs; i++)
    {
      g_variant_get_child (ports, i, "(iub)", &argument, NULL, NULL);
      arguments[i] = itn_loader_dup_value (loader, argument);
    }
  if ((visit = itn_nest_add_visit (self, arguments)) == NULL)
    return FALSE;

  for (guint i = 0; i < n_ports; i++)
    {
      ItnVisitPort *port = &visit->inputs[i];

      g_variant_get_child (ports, i, "(iub)", NULL, &given, &port->done);
      for (ItnPacket *each = self->inputs[i].kept.first; each != NULL && given > 0; given--)
        {
          port->given = each;
          each = each->next;
        }
    }
  return itn_loader_fill_scope (loader, scope, visit->scope);
}

gboolean
itn_nest_load (ItnActor *actor, GVariant *saved, ItnLoader *loader)
{
  ItnNest *self = (ItnNest *) actor;
  g_autoptr (GVariant) kept = NULL;
  g_autoptr (GVariant) counts = NULL;
  g_autoptr (GVariant) visits = NULL;

  g_variant_get (saved, "(t@*@*@*)", &self->n_started, &kept, &counts, &visits);
  if (g_variant_n_children (kept) != actor->vertex->n_inputs ||
      g_variant_n_children (counts) != actor->vertex->n_outputs ||
      g_variant_n_children (visits) > self->n_started)
    return FALSE;

  for (guint i = 0; i < actor->vertex->n_inputs; i++)
    {
      g_autoptr (GVariant) packets = g_variant_get_child_value (kept, i);

      if (!itn_loader_fill_packets (loader, packets, &self->inputs[i].kept))
        return FALSE;
    }
  for (guint i = 0; i < actor->vertex->n_outputs; i++)
    g_variant_get_child (counts, i, "t", &self->outputs[i].n_values);
  for (gsize i = 0; i < g_variant_n_children (visits); i++)
    if (!load_visit (self, visits, i, loader))
      return FALSE;
  return TRUE;
}
