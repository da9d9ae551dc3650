/* The trail from the top of an itinerary to the nested level in view. */
#include "workbench/session-private.h"

#include "itinerary/nesting.h"
#include "itinerary/upstream.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>
#include <itinera/base/error.h>

static void
free_level (gpointer data)
{
  ItnLevel *level = data;

  itn_itinerary_set_entrance (itn_scene_get_itinerary (level->scene), NULL);
  g_object_unref (level->scene);
  g_object_unref (level->checker);
  g_clear_object (&level->host);
  g_free (level);
}

static ItnLevel *
get_level_at (ItnSession *self, guint depth)
{
  return self->trail->pdata[depth];
}

ItnItinerary *
itn_session_get_itinerary_at (ItnSession *self, guint depth)
{
  return itn_scene_get_itinerary (get_level_at (self, depth)->scene);
}

static void
push_level (ItnSession *self, ItnItinerary *document, ItnChecker *checker, ItnNode *host)
{
  ItnItinerary *embedded = host != NULL ? itn_node_get_embedded (host) : NULL;
  ItnLevel level = { itn_scene_new (embedded != NULL ? embedded : document), document,
                     g_object_ref (checker), host != NULL ? g_object_ref (host) : NULL };

  g_ptr_array_add (self->trail, g_memdup2 (&level, sizeof level));
}

static void
push_embedded (ItnSession *self, ItnNode *host)
{
  ItnLevel *outer = itn_session_get_level (self);

  push_level (self, outer->document, outer->checker, host);
}

static void
push_document (ItnSession *self, ItnItinerary *document, ItnChecker *checker, ItnNode *host)
{
  push_level (self, document, checker, host);
  itn_follow (checker, "checked", itn_session_announce, self);
  /* A run may have written what another module reads. */
  itn_follow (self->runner, "ended", itn_checker_queue, checker);
}

/* Each module that links to a file may give it other columns and parameters. */
static ItnChecker *
new_linked_checker (ItnSession *self, ItnItinerary *document, ItnNode *host)
{
  g_autoptr (GPtrArray) levels = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) hosts = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint depth = 0; depth < self->trail->len; depth++)
    {
      g_ptr_array_add (levels, g_object_ref (itn_session_get_itinerary_at (self, depth)));
      if (depth > 0)
        g_ptr_array_add (hosts, g_object_ref (get_level_at (self, depth)->host));
    }
  g_ptr_array_add (levels, g_object_ref (document));
  g_ptr_array_add (hosts, g_object_ref (host));
  return itn_checker_new_inside (levels, hosts);
}

static void
announce_level (ItnSession *self)
{
  g_signal_emit_by_name (self, "scene-changed");
  itn_session_announce (self);
}

void
itn_session_init_trail (ItnSession *self)
{
  g_autoptr (ItnChecker) checker = itn_checker_new (itn_session_get_itinerary (self));

  self->trail = g_ptr_array_new_with_free_func (free_level);
  push_document (self, itn_session_get_itinerary (self), checker, NULL);
  itn_runner_follow_checker (self->runner, checker);
}

guint
itn_session_get_depth (ItnSession *self)
{
  return self->trail->len - 1;
}

ItnLevel *
itn_session_get_level (ItnSession *self)
{
  return get_level_at (self, itn_session_get_depth (self));
}

ItnNode *
itn_session_get_host (ItnSession *self, guint depth)
{
  g_return_val_if_fail (depth < self->trail->len, NULL);

  return get_level_at (self, depth)->host;
}

gboolean
itn_session_is_in_link (ItnSession *self)
{
  return itn_session_get_level (self)->document != self->documents->pdata[0];
}

gboolean
itn_session_is_inside (ItnSession *self, const char *path)
{
  for (guint depth = 0; depth < self->trail->len; depth++)
    if (itn_document_is_at (get_level_at (self, depth)->document, path))
      return TRUE;
  return FALSE;
}

static gboolean
push_linked (ItnSession *self, ItnNode *host, GError **error)
{
  g_autofree char *path = itn_node_dup_linked_path (host);
  g_autofree char *name = path != NULL ? g_filename_display_basename (path) : NULL;
  g_autoptr (ItnChecker) checker = NULL;
  ItnItinerary *document;

  if (path == NULL)
    return itn_fail (error, ITN_ERROR_ITINERARY,
                     _ ("“%s” holds no itinerary. Choose a file in its properties."),
                     itn_node_get_label (host));
  if (itn_session_is_inside (self, path))
    return itn_fail (error, ITN_ERROR_ITINERARY,
                     _ ("“%s” links to “%s”, which it is inside. An itinerary cannot contain "
                        "itself."),
                     itn_node_get_label (host), name);
  document = itn_session_open_link (self, path, error);
  if (document == NULL)
    return FALSE;
  itn_itinerary_set_entrance (document, host);
  checker = new_linked_checker (self, document, host);
  push_document (self, document, checker, host);
  return TRUE;
}

gboolean
itn_session_enter (ItnSession *self, ItnNode *node, GError **error)
{
  if (itn_session_get_depth (self) >= ITN_MAX_NESTING)
    return itn_fail (error, ITN_ERROR_ITINERARY, _ ("Itineraries nest at most %d deep."),
                     ITN_MAX_NESTING);
  if (itn_node_get_embedded (node) != NULL)
    push_embedded (self, node);
  else if (!push_linked (self, node, error))
    return FALSE;
  announce_level (self);
  return TRUE;
}

void
itn_session_leave (ItnSession *self, guint depth)
{
  g_autoptr (ItnScene) left = g_object_ref (itn_session_get_scene (self));
  ItnScene *scene;
  guint host_id;

  if (depth >= itn_session_get_depth (self))
    return;
  host_id = itn_node_get_id (itn_session_get_host (self, depth + 1));
  /* A check that is under way outlives its level. */
  for (guint i = depth + 1; i < self->trail->len; i++)
    if (get_level_at (self, i)->checker != get_level_at (self, depth)->checker)
      g_signal_handlers_disconnect_by_data (get_level_at (self, i)->checker, self);
  g_ptr_array_set_size (self->trail, (int) depth + 1);
  scene = itn_session_get_scene (self);
  itn_scene_select_only (scene, (ItnHit){ .figure = itn_scene_find_figure (scene, host_id) });
  announce_level (self);
}

static gboolean
is_still_held (ItnSession *self, guint depth)
{
  ItnLevel *level = get_level_at (self, depth);
  ItnItinerary *outer = itn_session_get_itinerary_at (self, depth - 1);
  ItnItinerary *inner = itn_scene_get_itinerary (level->scene);
  g_autofree char *path = NULL;

  if (itn_itinerary_find_node_by_id (outer, itn_node_get_id (level->host)) == NULL)
    return FALSE;
  if (inner != level->document)
    return inner == itn_node_get_embedded (level->host);
  path = itn_node_dup_linked_path (level->host);
  return itn_document_is_at (level->document, path);
}

void
itn_session_check_trail (ItnSession *self)
{
  for (guint depth = 1; depth < self->trail->len; depth++)
    if (!is_still_held (self, depth))
      itn_session_leave (self, depth - 1);
}

static gboolean
has_item (ItnItinerary *itinerary, guint id)
{
  GPtrArray *wires = itn_itinerary_get_wires (itinerary);

  for (guint i = 0; i < wires->len; i++)
    if (itn_wire_get_id (wires->pdata[i]) == id)
      return TRUE;
  return itn_itinerary_find_node_by_id (itinerary, id) != NULL;
}

/* Adds to `hosts`, outermost first, the modules between `itinerary` and a module or wire. */
static gboolean
find_hosts (ItnItinerary *itinerary, guint id, GPtrArray *hosts)
{
  GPtrArray *nodes = itn_itinerary_get_nodes (itinerary);

  if (has_item (itinerary, id))
    return TRUE;
  for (guint i = 0; i < nodes->len; i++)
    {
      ItnItinerary *inner = itn_node_get_embedded (nodes->pdata[i]);

      if (inner != NULL && find_hosts (inner, id, hosts))
        {
          g_ptr_array_insert (hosts, 0, nodes->pdata[i]);
          return TRUE;
        }
    }
  return FALSE;
}

ItnNode *
itn_session_find_node (ItnSession *self, guint id)
{
  g_autoptr (GPtrArray) documents = itn_session_dup_documents (self);
  g_autoptr (GPtrArray) hosts = g_ptr_array_new ();

  for (guint i = 0; i < documents->len; i++)
    if (find_hosts (documents->pdata[i], id, hosts))
      return itn_itinerary_find_node_by_id (
          hosts->len > 0 ? itn_node_get_embedded (hosts->pdata[hosts->len - 1])
                         : documents->pdata[i],
          id);
  return NULL;
}

/* Goes out no further than it must, then in. */
static gboolean
go_to_item (ItnSession *self, guint id)
{
  g_autoptr (GPtrArray) hosts = g_ptr_array_new ();

  for (guint depth = self->trail->len; id != 0 && depth-- > 0;)
    if (find_hosts (itn_session_get_itinerary_at (self, depth), id, hosts))
      {
        itn_session_leave (self, depth);
        for (guint i = 0; i < hosts->len; i++)
          push_embedded (self, hosts->pdata[i]);
        if (hosts->len > 0)
          announce_level (self);
        return TRUE;
      }
  return FALSE;
}

gboolean
itn_session_reveal (ItnSession *self, guint node_id, guint wire_id)
{
  ItnHit hit = { 0 };
  ItnRect area;

  if (go_to_item (self, wire_id))
    hit.link = itn_scene_find_link (itn_session_get_scene (self), wire_id);
  else if (go_to_item (self, node_id))
    hit.figure = itn_scene_find_figure (itn_session_get_scene (self), node_id);
  else
    return FALSE;
  itn_scene_select_only (itn_session_get_scene (self), hit);
  if (hit.figure != NULL)
    area = itn_figure_get_reach (hit.figure);
  else if (hit.link != NULL && itn_link_has_curve (hit.link))
    area = itn_curve_get_reach (itn_link_get_curve (hit.link));
  else
    return TRUE;
  g_signal_emit_by_name (self, "revealed", &area);
  return TRUE;
}
