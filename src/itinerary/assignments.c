/* NAME=VALUE and Label.property=VALUE. Labels may hold dots, slashes and equals signs, so each
 * way to cut the text is tried.
 */
#include "itinerary/usage.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

static void
fail_no_module (ItnItinerary *itinerary, const char *label, GError **error)
{
  g_autofree const char **labels = g_new0 (const char *, itinerary->nodes->len + 1);
  g_autofree char *hint = NULL;

  for (guint i = 0; i < itinerary->nodes->len; i++)
    labels[i] = itn_node_get_label (itinerary->nodes->pdata[i]);
  hint = itn_suggest (label, labels);
  itn_fail (error, ITN_ERROR_PROPERTY, _ ("There is no module labelled \"%s\". %s"), label, hint);
}

/* `path` is a label, or "Outer/Inner". */
static ItnNode *
find_module (ItnItinerary *itinerary, const char *path, guint depth, GError **error)
{
  ItnNode *node = itn_itinerary_find_node (itinerary, path);
  g_autoptr (GError) cause = NULL;

  for (const char *slash = path; node == NULL && (slash = strchr (slash, '/')) != NULL; slash++)
    {
      g_autofree char *label = g_strndup (path, (gsize) (slash - path));
      ItnNode *outer = itn_itinerary_find_node (itinerary, label);
      ItnItinerary *inner;

      if (outer == NULL || !itn_node_has_role (outer, ITN_ROLE_NESTED) || depth >= ITN_MAX_NESTING)
        continue;
      g_clear_error (&cause);
      inner = itn_node_pin_inner (outer, &cause);
      node = inner != NULL ? find_module (inner, slash + 1, depth + 1, &cause) : NULL;
    }
  if (node == NULL && cause != NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  else if (node == NULL)
    fail_no_module (itinerary, path, error);
  return node;
}

static gboolean
set_property (
    ItnItinerary *itinerary, const char *name, const char *text, const char *folder, GError **error)
{
  const char *property = strrchr (name, '.') + 1;
  g_autofree char *path = g_strndup (name, (gsize) (property - 1 - name));
  ItnNode *node = find_module (itinerary, path, 0, error);

  if (node == NULL || (node->type != NULL && !itn_require_property (node->type, property, error)))
    return FALSE;
  if (node->pinned != NULL && g_str_equal (property, "path"))
    return itn_fail (error, ITN_ERROR_PROPERTY, _ ("Put it before the --set that reaches into %s."),
                     path);
  itn_entries_set (node->properties, property, text, folder)->line = 0;
  return TRUE;
}

static gboolean
assign (ItnItinerary *itinerary,
        const char *assignment,
        const char *folder,
        GStrvBuilder *parameters,
        GError **error)
{
  g_autoptr (ItnUsage) usage = itn_usage_new ();
  g_autoptr (GError) first = NULL;

  for (const char *equals = assignment; (equals = strchr (equals, '=')) != NULL; equals++)
    {
      g_autofree char *name = g_strndup (assignment, (gsize) (equals - assignment));
      gboolean has_dot = strchr (name, '.') != NULL;
      GError **cause = first == NULL ? &first : NULL;

      if (itn_usage_require (usage, itinerary, name, has_dot ? NULL : cause))
        {
          g_strv_builder_add_many (parameters, name, equals + 1, NULL);
          return TRUE;
        }
      if (has_dot && set_property (itinerary, name, equals + 1, folder, cause))
        return TRUE;
    }
  return itn_fail (error, ITN_ERROR_PROPERTY, "--set %s: %s", assignment,
                   first != NULL ? first->message
                                 : _ ("Write NAME=VALUE, or Label.property=VALUE."));
}

GStrv
itn_itinerary_assign (ItnItinerary *self,
                      const char *const *assignments,
                      const char *folder,
                      GError **error)
{
  g_autoptr (GStrvBuilder) parameters = g_strv_builder_new ();

  for (guint i = 0; assignments != NULL && assignments[i] != NULL; i++)
    if (!assign (self, assignments[i], folder, parameters, error))
      return NULL;
  return g_strv_builder_end (parameters);
}
