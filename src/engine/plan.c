#include "engine/plan.h"

#include "engine/stamp.h"
#include <glib/gi18n.h>
#include <itinera/base/error.h>

/* The XML, where it stands, the assignments and their folder, linked files, module versions. */
#define FORMAT "(ayayaayaya(ayxx)au)"

struct _ItnPlan
{
  gint references;
  ItnAnalysis *analysis;
  GVariant *source; /* all that it takes to make the same plan again */
};

static gboolean
check_problems (const ItnAnalysis *analysis, GError **error)
{
  g_autoptr (GString) lines = g_string_new (NULL);

  for (guint i = 0; i < analysis->problems->len; i++)
    g_string_append_printf (lines, "%s%s", i > 0 ? "\n" : "",
                            ((ItnProblem *) analysis->problems->pdata[i])->message);
  return analysis->problems->len == 0 || itn_fail (error, ITN_ERROR_ITINERARY, "%s", lines->str);
}

static GVariant *
new_source (ItnItinerary *itinerary,
            const char *const *assignments,
            const char *folder,
            const ItnAnalysis *analysis)
{
  static const char *const none[] = { NULL };
  g_autofree char *xml = itn_itinerary_to_xml (itinerary);
  /* One that was never saved still has a folder that its paths are relative to. */
  g_autofree char *path = itn_itinerary_get_path (itinerary) != NULL
                              ? g_strdup (itn_itinerary_get_path (itinerary))
                              : g_build_filename (itn_itinerary_get_folder (itinerary), "-", NULL);
  g_autofree char *current = g_get_current_dir ();
  GVariantBuilder linked, versions;

  g_variant_builder_init (&linked, G_VARIANT_TYPE ("a(ayxx)"));
  g_variant_builder_init (&versions, G_VARIANT_TYPE ("au"));
  for (guint i = 0; i < analysis->vertices->len; i++)
    {
      const ItnVertex *vertex = analysis->vertices->pdata[i];

      g_variant_builder_add (&versions, "u", vertex->texts.type->version);
      if (vertex->inner != NULL && vertex->inner->linked_path != NULL)
        {
          ItnStamp stamp = itn_stamp_take (vertex->inner->linked_path);

          g_variant_builder_add (&linked, "(^ayxx)", vertex->inner->linked_path, stamp.size,
                                 stamp.modified);
        }
    }
  return g_variant_ref_sink (g_variant_new ("(^ay^ay^aay^aya(ayxx)au)", xml, path,
                                            assignments != NULL ? assignments : none,
                                            folder != NULL ? folder : current, &linked, &versions));
}

ItnPlan *
itn_plan_new (ItnItinerary *itinerary,
              const char *const *assignments,
              const char *folder,
              GError **error)
{
  g_autoptr (ItnAnalysis) analysis = itn_analysis_new (itinerary, assignments, folder, error);
  ItnPlan *self;

  if (analysis == NULL || !check_problems (analysis, error))
    return NULL;

  self = g_new (ItnPlan, 1);
  self->references = 1;
  self->source = new_source (itinerary, assignments, folder, analysis);
  self->analysis = g_steal_pointer (&analysis);
  return self;
}

ItnPlan *
itn_plan_ref (ItnPlan *self)
{
  g_atomic_int_inc (&self->references);
  return self;
}

void
itn_plan_unref (ItnPlan *self)
{
  if (!g_atomic_int_dec_and_test (&self->references))
    return;
  itn_analysis_unref (self->analysis);
  g_variant_unref (self->source);
  g_free (self);
}

const ItnAnalysis *
itn_plan_get_analysis (ItnPlan *self)
{
  return self->analysis;
}

gboolean
itn_plan_is_endless (ItnPlan *self)
{
  for (guint i = 0; i < self->analysis->vertices->len; i++)
    if (((ItnVertex *) self->analysis->vertices->pdata[i])->endless)
      return TRUE;
  return FALSE;
}

GVariant *
itn_plan_encode (ItnPlan *self)
{
  return g_variant_new_tuple (&self->source, 1);
}

static gboolean
check_linked (GVariantIter *linked, GError **error)
{
  const char *path;
  ItnStamp stamp;

  while (g_variant_iter_next (linked, "(^&ayxx)", &path, &stamp.size, &stamp.modified))
    if (!itn_stamp_holds (&stamp, path))
      return itn_fail (error, ITN_ERROR_FILE,
                       _ ("The linked itinerary \"%s\" has changed since the checkpoint."), path);
  return TRUE;
}

static gboolean
check_versions (ItnPlan *self, GVariantIter *versions, GError **error)
{
  for (guint i = 0; i < self->analysis->vertices->len; i++)
    {
      const ItnVertex *vertex = self->analysis->vertices->pdata[i];
      guint32 version;

      if (!g_variant_iter_next (versions, "u", &version) || version != vertex->texts.type->version)
        return itn_fail (error, ITN_ERROR_DATA,
                         _ ("%s: Its state was saved by another version of this module."),
                         vertex->path);
    }
  return TRUE;
}

ItnPlan *
itn_plan_decode (GVariant *state, GError **error)
{
  g_autoptr (GVariantIter) linked = NULL;
  g_autoptr (GVariantIter) versions = NULL;
  g_autoptr (ItnItinerary) itinerary = NULL;
  g_autoptr (ItnPlan) self = NULL;
  g_autofree const char **assignments = NULL;
  const char *xml, *path, *folder;

  if (!g_variant_is_of_type (state, G_VARIANT_TYPE ("(" FORMAT ")")))
    {
      itn_fail (error, ITN_ERROR_DATA, _ ("The stored itinerary is damaged."));
      return NULL;
    }
  g_variant_get (state, "((^&ay^&ay^a&ay^&aya(ayxx)au))", &xml, &path, &assignments, &folder,
                 &linked, &versions);

  if (!check_linked (linked, error) ||
      (itinerary = itn_itinerary_parse (xml, path, error)) == NULL ||
      (self = itn_plan_new (itinerary, assignments, folder, error)) == NULL ||
      !check_versions (self, versions, error))
    return NULL;
  return g_steal_pointer (&self);
}
