/* An itinerary from XML. What a document cannot hold is refused here; other faults are kept, for
 * the analysis to name.
 */
#include "itinerary/private.h"
#include "itinerary/xml-tree.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <itinera/base/text.h>

#define NOTE_WIDTH 240
#define NOTE_HEIGHT 80

static ItnItinerary *
read_itinerary (const xmlNode *element, const char *path, guint depth, GError **error);

/* Leaves `*text` as it is if there is no such attribute. */
static void
read_text (const xmlNode *element, const char *name, char **text)
{
  char *found = itn_xml_dup_attribute (element, name);

  if (found != NULL)
    {
      g_free (*text);
      *text = found;
    }
}

static gboolean
add_entry (GPtrArray *entries,
           const xmlNode *element,
           const char *name,
           const char *text,
           const char *folder,
           GError **error)
{
  ItnEntry *entry = itn_entries_find (entries, name);

  if (entry != NULL && entry->line > 0)
    return itn_xml_fail (element, error,
                         _ ("The <%s> \"%s\" is already on line %d. Remove one of them."),
                         element->name, name, entry->line);
  if (entries->len >= ITN_MAX_ENTRIES)
    return itn_xml_fail (element, error, _ ("There can be at most %d of <%s> in one <%s>."),
                         ITN_MAX_ENTRIES, element->name, element->parent->name);
  entry = itn_entries_set (entries, name, text, folder);
  entry->line = itn_xml_get_line (element);
  itn_xml_gather_comments (NULL, element, &entry->comments);
  itn_xml_gather_comments (element, NULL, &entry->comments);
  return TRUE;
}

static gboolean
read_parameter (ItnItinerary *itinerary, const xmlNode *element, GError **error)
{
  g_autofree char *name = itn_xml_dup_attribute (element, "name");
  g_autofree char *preset = itn_xml_dup_attribute (element, "default");

  return itn_xml_check_attributes (element, ITN_XML_NAMES ("name", "default"), 1, error) &&
         itn_xml_check_children (element, NULL, error) &&
         add_entry (itinerary->parameters, element, name, preset, itinerary->folder, error);
}

static gboolean
read_property (ItnNode *node, const xmlNode *element, const char *folder, GError **error)
{
  g_autofree char *name = itn_xml_dup_attribute (element, "name");
  g_autofree char *text = NULL;
  int index;

  if (!itn_xml_check_attributes (element, ITN_XML_NAMES ("name"), 1, error))
    return FALSE;
  index = node->type != NULL ? itn_module_type_find_property (node->type, name) : -1;
  text = itn_xml_dup_text (
      element, index >= 0 && node->type->properties[index].kind != ITN_PROPERTY_TEXT, error);
  return text != NULL && add_entry (node->properties, element, name, text, folder, error);
}

static gboolean
read_coordinate (const xmlNode *element, const char *name, double *value, GError **error)
{
  g_autofree char *text = itn_xml_dup_attribute (element, name);

  *value = NAN;
  if (text == NULL || *g_strstrip (text) == '\0')
    return TRUE;
  if (itn_parse_real (text, strlen (text), value) && fabs (*value) <= ITN_MAX_COORDINATE)
    return TRUE;
  return itn_xml_fail (
      element, error,
      _ ("%s=\"%s\" is not a place on the canvas. Write a number such as 120 or 40.5."), name,
      text);
}

static gboolean
read_embedded (ItnNode *node, const xmlNode *element, const char *path, guint depth, GError **error)
{
  if (node->type != NULL && node->type->role != ITN_ROLE_NESTED)
    return itn_xml_fail (element, error,
                         _ ("Only a module of the type \"nested\" can hold an <itinerary>."));
  if (node->embedded != NULL)
    return itn_xml_fail (element, error, _ ("A module can hold only one <itinerary>."));
  if (depth >= ITN_MAX_NESTING)
    return itn_xml_fail (element, error, _ ("Itineraries can be nested at most %d deep."),
                         ITN_MAX_NESTING);
  node->embedded = read_itinerary (element, path, depth + 1, error);
  if (node->embedded == NULL)
    return FALSE;
  node->embedded->host = node;
  return TRUE;
}

static gboolean
read_module (ItnItinerary *itinerary, const xmlNode *element, guint depth, GError **error)
{
  g_autofree char *label = itn_xml_dup_attribute (element, "label");
  g_autofree char *type = itn_xml_dup_attribute (element, "type");
  g_autoptr (ItnNode) node = NULL;
  ItnNode *twin;

  if (!itn_xml_check_attributes (element, ITN_XML_NAMES ("label", "type", "x", "y"), 2, error) ||
      !itn_xml_check_children (element, ITN_XML_NAMES ("property", "itinerary"), error))
    return FALSE;
  twin = itn_itinerary_find_node (itinerary, label);
  if (twin != NULL)
    return itn_xml_fail (
        element, error,
        _ ("The module on line %d is also labelled \"%s\". Give each a label of its own."),
        twin->line, label);

  node = itn_node_new (type, itn_registry_find_module (type), label);
  node->line = itn_xml_get_line (element);
  itn_xml_gather_comments (NULL, element, &node->comments);
  itn_xml_gather_comments (element, NULL, &node->comments);
  if (!read_coordinate (element, "x", &node->x, error) ||
      !read_coordinate (element, "y", &node->y, error))
    return FALSE;
  for (const xmlNode *child = element->children; child != NULL; child = child->next)
    if ((itn_xml_is (child, "property") &&
         !read_property (node, child, itinerary->folder, error)) ||
        (itn_xml_is (child, "itinerary") &&
         !read_embedded (node, child, itinerary->path, depth, error)))
      return FALSE;
  itn_itinerary_attach_node (itinerary, node);
  return TRUE;
}

static void
read_wire_end (ItnItinerary *itinerary, ItnWire *wire, ItnSide side, const xmlNode *element)
{
  g_autofree char *label = itn_xml_dup_attribute (element, side == ITN_SIDE_INPUT ? "to" : "from");
  g_autofree char *port =
      itn_xml_dup_attribute (element, side == ITN_SIDE_INPUT ? "input" : "output");

  itn_wire_set_end (wire, side, itn_itinerary_find_node (itinerary, label), label, port);
}

static gboolean
read_wire (ItnItinerary *itinerary, const xmlNode *element, GError **error)
{
  g_autoptr (ItnWire) wire = itn_wire_new ();

  if (!itn_xml_check_attributes (element, ITN_XML_NAMES ("from", "output", "to", "input", "name"),
                                 4, error) ||
      !itn_xml_check_children (element, NULL, error))
    return FALSE;
  read_wire_end (itinerary, wire, ITN_SIDE_OUTPUT, element);
  read_wire_end (itinerary, wire, ITN_SIDE_INPUT, element);
  read_text (element, "name", &wire->name);
  wire->line = itn_xml_get_line (element);
  itn_xml_gather_comments (NULL, element, &wire->comments);
  itn_xml_gather_comments (element, NULL, &wire->comments);
  itn_itinerary_attach_wire (itinerary, wire);
  return TRUE;
}

static gboolean
read_note (ItnItinerary *itinerary, const xmlNode *element, GError **error)
{
  g_autoptr (ItnNote) note = NULL;
  g_autofree char *text = NULL;
  ItnBounds box;

  if (!itn_xml_check_attributes (element, ITN_XML_NAMES ("x", "y", "width", "height"), 0, error) ||
      !read_coordinate (element, "x", &box.x, error) ||
      !read_coordinate (element, "y", &box.y, error) ||
      !read_coordinate (element, "width", &box.width, error) ||
      !read_coordinate (element, "height", &box.height, error))
    return FALSE;
  text = itn_xml_dup_text (element, FALSE, error);
  if (text == NULL)
    return FALSE;
  box.width = isnan (box.width) ? NOTE_WIDTH : box.width;
  box.height = isnan (box.height) ? NOTE_HEIGHT : box.height;
  if (isnan (box.y) && itinerary->notes->len > 0)
    {
      ItnNote *last = itinerary->notes->pdata[itinerary->notes->len - 1];

      box.y = last->box.y + last->box.height + ITN_MIN_NOTE_SIZE;
    }
  note = itn_note_new (text, box);
  itn_xml_gather_comments (NULL, element, &note->comments);
  itn_xml_gather_comments (element, NULL, &note->comments);
  itn_itinerary_attach_note (itinerary, note);
  return TRUE;
}

static gboolean
check_format (const xmlNode *element, GError **error)
{
  g_autofree char *text = itn_xml_dup_attribute (element, "format");
  gint64 format;

  if (text == NULL)
    return TRUE;
  if (!itn_parse_integer (text, strlen (text), &format) || format < 1)
    return itn_xml_fail (element, error, _ ("\"%s\" is not a format number. Write format=\"%d\"."),
                         text, ITN_FILE_FORMAT);
  if (format > ITN_FILE_FORMAT)
    return itn_xml_fail (element, error,
                         _ ("The file has format %s, but this Itinera reads only up to format %d. "
                            "Open it with a newer Itinera."),
                         text, ITN_FILE_FORMAT);
  return TRUE;
}

static ItnItinerary *
read_itinerary (const xmlNode *element, const char *path, guint depth, GError **error)
{
  g_autoptr (ItnItinerary) self = itn_itinerary_new ();

  /* The format comes first, as a newer one may have attributes and elements of its own. */
  if (!check_format (element, error) ||
      !itn_xml_check_attributes (element, ITN_XML_NAMES ("format", "name", "description"), 0,
                                 error) ||
      !itn_xml_check_children (element, ITN_XML_NAMES ("parameter", "module", "wire", "note"),
                               error))
    return NULL;
  itn_itinerary_set_path (self, path);
  read_text (element, "name", &self->name);
  read_text (element, "description", &self->description);
  itn_xml_gather_comments (NULL, element, &self->comments);
  itn_xml_gather_comments (element, NULL, &self->closing_comments);

  for (const xmlNode *child = element->children; child != NULL; child = child->next)
    if ((itn_xml_is (child, "parameter") && !read_parameter (self, child, error)) ||
        (itn_xml_is (child, "note") && !read_note (self, child, error)) ||
        (itn_xml_is (child, "module") && !read_module (self, child, depth, error)))
      return NULL;
  /* A wire may stand before the modules that it names. */
  for (const xmlNode *child = element->children; child != NULL; child = child->next)
    if (itn_xml_is (child, "wire") && !read_wire (self, child, error))
      return NULL;
  itn_itinerary_place_nodes (self);
  return g_steal_pointer (&self);
}

ItnItinerary *
itn_itinerary_read (const char *xml, gsize length, const char *path, GError **error)
{
  g_autofree char *name = path != NULL ? g_filename_display_name (path) : NULL;
  g_autoptr (xmlDoc) tree = NULL;
  const xmlNode *root;
  ItnItinerary *self;

  if (length > ITN_MAX_FILE_BYTES)
    {
      itn_fail (error, ITN_ERROR_LIMIT, _ ("%s is over %d MB, the most that an itinerary may be."),
                name != NULL ? name : _ ("The text"), ITN_MAX_FILE_BYTES >> 20);
      return NULL;
    }
  tree = itn_xml_parse (xml, length, name, error);
  if (tree == NULL)
    return NULL;
  root = xmlDocGetRootElement (tree);
  if (!itn_xml_is (root, "itinerary"))
    {
      itn_xml_fail (root, error,
                    _ ("This is not an itinerary: it starts with <%s>, not <itinerary>."),
                    root->name);
      return NULL;
    }
  self = read_itinerary (root, path, 0, error);
  if (self != NULL)
    itn_xml_gather_comments (root->parent, NULL, &self->closing_comments);
  return self;
}

ItnItinerary *
itn_itinerary_parse (const char *xml, const char *path, GError **error)
{
  return itn_itinerary_read (xml, strlen (xml), path, error);
}
