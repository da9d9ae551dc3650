#include "itinerary/fragment.h"

#include "itinerary/analysis.h"
#include "itinerary/history.h"
#include "itinerary/paths.h"
#include "itinerary/scope.h"
#include "itinerary/transplant.h"
#include "itinerary/xml-tree.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

/* How far a copy stands from its original, both ways. */
#define PASTE_OFFSET 40.0
/* Values that quote each other could otherwise double at every level of nesting. */
#define MAX_SPELLINGS 100

/* For writing a parameter's value so that it means at `level` what it means in `scope`. */
typedef struct
{
  ItnItinerary *level, *scope;
  guint *spellings;
  const char *name;
} Definition;

static char *
dup_definition (ItnItinerary *level, ItnItinerary *owner, const char *name, guint *spellings);

/* An outer parameter that `level` has another of the same name for gives way to its value. */
static char *
spell_out_hidden (const char *name, gpointer data)
{
  const Definition *definition = data;
  ItnItinerary *scope = definition->scope;
  ItnItinerary *owner;

  if (definition->name != NULL && g_str_equal (name, definition->name))
    scope = itn_itinerary_get_outer (scope);
  owner = itn_scope_find_owner (scope, name);
  if (owner == NULL || owner == itn_scope_find_owner (definition->level, name) ||
      (definition->name != NULL && owner == definition->scope) ||
      ++*definition->spellings > MAX_SPELLINGS)
    return NULL;
  return dup_definition (definition->level, owner, name, definition->spellings);
}

/* The value that `owner` gives a parameter, as a default at `level`; or NULL if it gives none. */
static char *
dup_definition (ItnItinerary *level, ItnItinerary *owner, const char *name, guint *spellings)
{
  g_auto (GStrv) passed = itn_scope_dup_passed (owner);
  ItnEntry *entry = itn_entries_find (owner->parameters, name);

  for (guint i = 0; passed[i] != NULL; i += 2)
    if (g_str_equal (passed[i], name))
      return itn_text_replace_parameters (
          passed[i + 1], spell_out_hidden,
          &(Definition){ level, itn_itinerary_get_outer (owner), spellings });
  if (entry == NULL || entry->text == NULL)
    return NULL;
  return itn_text_replace_parameters (entry->text, spell_out_hidden,
                                      &(Definition){ level, owner, spellings, name });
}

typedef struct
{
  ItnItinerary *source, *fragment;
  GHashTable *seen;
} Bringing;

/* Declares it after those that its value uses. */
static char *
bring_parameter (const char *name, gpointer data)
{
  Bringing *bringing = data;
  ItnItinerary *owner = itn_scope_find_owner (bringing->source, name);
  g_autofree char *preset = NULL;

  if (owner == NULL || !g_hash_table_add (bringing->seen, g_strdup (name)))
    return NULL;
  preset = dup_definition (bringing->source, owner, name, &(guint){ 0 });
  if (preset != NULL)
    g_free (itn_text_replace_parameters (preset, bring_parameter, bringing));
  itn_entries_set (bringing->fragment->parameters, name, preset, bringing->fragment->folder);
  return NULL;
}

char *
itn_fragment_copy (ItnItinerary *itinerary, GPtrArray *nodes, GPtrArray *notes)
{
  g_autoptr (ItnItinerary) fragment = itn_itinerary_new_beside (itinerary);
  g_autoptr (GHashTable) seen = itn_names_new ();
  g_autofree char *folder = g_uri_escape_string (fragment->folder, "/", FALSE);
  g_autofree char *start = g_strdup_printf ("<itinerary xml:base=\"%s/\" ", folder);
  g_autofree char *plain = NULL;
  g_auto (GStrv) names = NULL;
  GString *xml;

  itn_edit_transplant (fragment, nodes, notes, (ItnTransplant){ 0 });
  names = itn_scope_list_outer_names (fragment);
  for (guint i = 0; names[i] != NULL; i++)
    bring_parameter (names[i], &(Bringing){ itinerary, fragment, seen });
  plain = itn_itinerary_to_xml (fragment);
  xml = g_string_new (plain);
  g_string_replace (xml, "<itinerary ", start, 1);
  return g_string_free (xml, FALSE);
}

/* A file in the folder that the paths in `xml` are relative to. */
static char *
find_origin (const char *xml, ItnItinerary *target)
{
  g_autoptr (xmlDoc) tree =
      strlen (xml) <= ITN_MAX_FILE_BYTES ? itn_xml_parse (xml, strlen (xml), NULL, NULL) : NULL;
  g_autofree char *base = tree ? itn_xml_dup_attribute (xmlDocGetRootElement (tree), "base") : NULL;
  g_autofree char *folder = g_uri_unescape_string (base, NULL);

  return g_build_filename (
      folder != NULL && g_path_is_absolute (folder) ? folder : itn_itinerary_get_folder (target),
      _ ("Clipboard"), NULL);
}

static ItnItinerary *
read_fragment (ItnItinerary *target, const char *xml, GError **error)
{
  g_autofree char *origin = find_origin (xml, target);
  g_autoptr (ItnItinerary) fragment = itn_itinerary_parse (xml, origin, NULL);
  const char *folder = itn_itinerary_get_folder (target);

  if (fragment == NULL && strstr (xml, "<itinerary") != NULL)
    {
      /* Again with no file, for a message that names none. */
      fragment = itn_itinerary_parse (xml, NULL, error);
      g_prefix_error (error, _ ("The clipboard cannot be pasted: "));
      return NULL;
    }
  if (fragment == NULL || fragment->nodes->len + fragment->notes->len == 0)
    {
      itn_fail (error, ITN_ERROR_ITINERARY,
                _ ("The clipboard holds no modules or notes. Copy some first."));
      return NULL;
    }
  if (fragment->folder != folder)
    {
      fragment->folder = folder;
      itn_itinerary_rebase_paths (fragment, ITN_REBASE_FOR_FIRST_SAVE);
    }
  return g_steal_pointer (&fragment);
}

static gboolean
check_size (ItnItinerary *target, ItnItinerary *fragment, GError **error)
{
  if (target->nodes->len + fragment->nodes->len > ITN_MAX_MODULES ||
      target->wires->len + fragment->wires->len > ITN_MAX_WIRES)
    return itn_fail (error, ITN_ERROR_LIMIT,
                     _ ("An itinerary can have at most %d modules and %d wires."), ITN_MAX_MODULES,
                     ITN_MAX_WIRES);
  if (target->parameters->len + fragment->parameters->len > ITN_MAX_ENTRIES)
    return itn_fail (error, ITN_ERROR_LIMIT, _ ("An itinerary can have at most %d parameters."),
                     ITN_MAX_ENTRIES);
  return TRUE;
}

/* A parameter that is here with the same value serves. One with another value is left alone, and
 * the fragment's gets a new name. */
static void
merge_parameters (ItnItinerary *target, ItnItinerary *fragment)
{
  g_autoptr (GHashTable) taken = itn_names_new ();

  itn_scope_gather_names (itn_itinerary_get_root (target), taken);
  itn_scope_gather_names (fragment, taken);
  for (guint i = 0; i < fragment->parameters->len; i++)
    {
      ItnEntry *entry = fragment->parameters->pdata[i];
      ItnItinerary *owner = itn_scope_find_owner (target, entry->name);
      g_autofree char *here =
          owner != NULL ? dup_definition (target, owner, entry->name, &(guint){ 0 }) : NULL;

      if (owner != NULL && (entry->text == NULL || g_strcmp0 (here, entry->text) == 0))
        continue;
      if (owner != NULL)
        itn_scope_rename (fragment, entry->name, itn_names_add_numbered (taken, entry->name));
      entry = fragment->parameters->pdata[i];
      itn_edit_declare_parameter (target, entry->name, entry->text);
    }
}

static gboolean
is_taken (ItnItinerary *target, double x, double y)
{
  for (guint i = 0; i < target->nodes->len; i++)
    if (((ItnNode *) target->nodes->pdata[i])->x == x &&
        ((ItnNode *) target->nodes->pdata[i])->y == y)
      return TRUE;
  for (guint i = 0; i < target->notes->len; i++)
    if (((ItnNote *) target->notes->pdata[i])->box.x == x &&
        ((ItnNote *) target->notes->pdata[i])->box.y == y)
      return TRUE;
  return FALSE;
}

/* Each paste goes a step further, so that none hides the one before. */
static double
find_offset (ItnItinerary *target, ItnItinerary *fragment)
{
  ItnNode *node = fragment->nodes->len > 0 ? fragment->nodes->pdata[0] : NULL;
  ItnBounds first =
      node != NULL ? (ItnBounds){ node->x, node->y } : ((ItnNote *) fragment->notes->pdata[0])->box;
  double offset = PASTE_OFFSET;

  while (is_taken (target, first.x + offset, first.y + offset))
    offset += PASTE_OFFSET;
  return offset;
}

gboolean
itn_edit_paste (ItnItinerary *itinerary,
                const char *xml,
                const double *x,
                const double *y,
                GPtrArray **nodes,
                GPtrArray **notes,
                GError **error)
{
  g_autoptr (ItnItinerary) fragment = read_fragment (itinerary, xml != NULL ? xml : "", error);
  ItnTransplant how = { 0 };
  ItnBounds bounds;
  double offset;

  if (fragment == NULL || !check_size (itinerary, fragment, error) ||
      !itn_itinerary_can_take_in (itinerary, fragment, error))
    return FALSE;
  bounds = itn_measure (fragment->nodes, fragment->notes);
  offset = find_offset (itinerary, fragment);
  how.dx = x != NULL ? *x - bounds.x : offset;
  how.dy = y != NULL ? *y - bounds.y : offset;
  if (nodes != NULL)
    how.nodes = *nodes = g_ptr_array_new ();
  if (notes != NULL)
    how.notes = *notes = g_ptr_array_new ();

  itn_history_begin_edit (itinerary);
  merge_parameters (itinerary, fragment);
  itn_edit_transplant (itinerary, fragment->nodes, fragment->notes, how);
  itn_history_end_edit (itinerary);
  return TRUE;
}
