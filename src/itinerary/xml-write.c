/* An itinerary as XML, in a stable order and with every property. */
#include "itinerary/private.h"
#include "itinerary/xml.h"

#include <itinera/base/text.h>

/* Name, value, name, value, ... One whose value is NULL is left out. */
#define ATTRIBUTES(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* The length of the character at `text` if XML can hold it, or else 0. */
static gsize
measure_character (const char *text)
{
  gunichar character = g_utf8_get_char_validated (text, -1);

  if (character < ' ')
    return strchr (ITN_XML_SPACE, *text) != NULL;
  if (character > 0x10ffff || character == 0xfffe || character == 0xffff)
    return 0;
  return (gsize) (g_utf8_next_char (text) - text);
}

static gboolean
needs_escaping (const char *text)
{
  for (gsize length; text != NULL && *text != '\0'; text += length)
    if ((length = measure_character (text)) == 0)
      return TRUE;
  return FALSE;
}

static void
append_text (GString *out, const char *text, gboolean in_attribute, gboolean escaped)
{
  for (gsize length; *text != '\0'; text += MAX (length, 1))
    {
      length = measure_character (text);
      if (length == 0 || (escaped && *text == '%'))
        g_string_append_printf (out, "%%%02X", (guchar) *text);
      else if (*text == '&')
        g_string_append (out, "&amp;");
      else if (*text == '<' || *text == '>')
        g_string_append (out, *text == '<' ? "&lt;" : "&gt;");
      else if (*text == '"' && in_attribute)
        g_string_append (out, "&quot;");
      else if (*text == '\r' || (in_attribute && (*text == '\n' || *text == '\t')))
        g_string_append_printf (out, "&#%d;", *text);
      else
        g_string_append_len (out, text, (gssize) length);
    }
}

static void
indent (GString *out, int depth)
{
  for (int i = 0; i < depth; i++)
    g_string_append (out, "  ");
}

static void
write_comments (GString *out, int depth, GPtrArray *comments)
{
  for (guint i = 0; comments != NULL && i < comments->len; i++)
    {
      indent (out, depth);
      g_string_append_printf (out, "<!--%s-->\n", (const char *) comments->pdata[i]);
    }
}

/* Leaves the tag open. Returns whether the element is escaped, which `text` may be the cause of. */
static gboolean
start_element (
    GString *out, int depth, const char *name, const char *const *attributes, const char *text)
{
  gboolean escaped = needs_escaping (text);

  for (guint i = 0; attributes[i] != NULL; i += 2)
    escaped = escaped || needs_escaping (attributes[i + 1]);
  indent (out, depth);
  g_string_append_printf (out, "<%s", name);
  for (guint i = 0; attributes[i] != NULL; i += 2)
    if (attributes[i + 1] != NULL)
      {
        g_string_append_printf (out, " %s=\"", attributes[i]);
        append_text (out, attributes[i + 1], TRUE, escaped);
        g_string_append_c (out, '"');
      }
  if (escaped)
    g_string_append (out, " " ITN_XML_ESCAPED "=\"true\"");
  return escaped;
}

static const char *
unless_empty (const char *text)
{
  return *text != '\0' ? text : NULL;
}

/* The xml:space that an element needs to keep this text as it is. */
static const char *
choose_space (const char *text)
{
  gboolean has_margin = *text != '\0' && (strchr (ITN_XML_SPACE, *text) != NULL ||
                                          strchr (ITN_XML_SPACE, text[strlen (text) - 1]) != NULL);

  return has_margin ? "preserve" : NULL;
}

static const char *
format_number (double number, char text[static ITN_FORMAT_SIZE + 1])
{
  text[itn_format_real (number, text)] = '\0';
  return text;
}

#define NUMBER(number) format_number (number, (char[ITN_FORMAT_SIZE + 1]){ "" })

static void
write_text_element (
    GString *out, int depth, const char *name, const char *const *attributes, const char *text)
{
  gboolean escaped = start_element (out, depth, name, attributes, text);

  g_string_append (out, *text != '\0' ? ">" : "/>\n");
  append_text (out, text, FALSE, escaped);
  if (*text != '\0')
    g_string_append_printf (out, "</%s>\n", name);
}

static void
write_property (GString *out, int depth, const ItnEntry *entry)
{
  write_comments (out, depth, entry->comments);
  write_text_element (out, depth, "property",
                      ATTRIBUTES ("name", entry->name, "xml:space", choose_space (entry->text)),
                      entry->text);
}

static void
write_note (GString *out, int depth, ItnNote *note)
{
  write_comments (out, depth, note->comments);
  write_text_element (out, depth, "note",
                      ATTRIBUTES ("x", NUMBER (note->box.x), "y", NUMBER (note->box.y), "width",
                                  NUMBER (note->box.width), "height", NUMBER (note->box.height),
                                  "xml:space", choose_space (note->text)),
                      note->text);
}

static void write_itinerary (GString *out, int depth, ItnItinerary *itinerary);

static void
write_module (GString *out, int depth, ItnNode *node)
{
  write_comments (out, depth, node->comments);
  start_element (out, depth, "module",
                 ATTRIBUTES ("label", node->label, "type", node->type_name, "x", NUMBER (node->x),
                             "y", NUMBER (node->y)),
                 NULL);
  if (node->properties->len == 0 && node->embedded == NULL)
    {
      g_string_append (out, "/>\n");
      return;
    }
  g_string_append (out, ">\n");
  for (guint i = 0; i < node->properties->len; i++)
    write_property (out, depth + 1, node->properties->pdata[i]);
  if (node->embedded != NULL)
    write_itinerary (out, depth + 1, node->embedded);
  indent (out, depth);
  g_string_append (out, "</module>\n");
}

static void
write_empty_element (
    GString *out, int depth, GPtrArray *comments, const char *name, const char *const *attributes)
{
  write_comments (out, depth, comments);
  start_element (out, depth, name, attributes, NULL);
  g_string_append (out, "/>\n");
}

static void
write_itinerary (GString *out, int depth, ItnItinerary *itinerary)
{
  write_comments (out, depth, itinerary->comments);
  start_element (out, depth, "itinerary",
                 ATTRIBUTES ("format", depth == 0 ? G_STRINGIFY (ITN_FILE_FORMAT) : NULL, "name",
                             unless_empty (itinerary->name), "description",
                             unless_empty (itinerary->description)),
                 NULL);
  g_string_append (out, ">\n");
  for (guint i = 0; i < itinerary->parameters->len; i++)
    {
      ItnEntry *entry = itinerary->parameters->pdata[i];

      write_empty_element (out, depth + 1, entry->comments, "parameter",
                           ATTRIBUTES ("name", entry->name, "default", entry->text));
    }
  for (guint i = 0; i < itinerary->nodes->len; i++)
    write_module (out, depth + 1, itinerary->nodes->pdata[i]);
  for (guint i = 0; i < itinerary->wires->len; i++)
    {
      ItnWire *wire = itinerary->wires->pdata[i];

      write_empty_element (
          out, depth + 1, wire->comments, "wire",
          ATTRIBUTES ("from", itn_wire_get_label (wire, ITN_SIDE_OUTPUT), "output",
                      wire->ports[ITN_SIDE_OUTPUT], "to", itn_wire_get_label (wire, ITN_SIDE_INPUT),
                      "input", wire->ports[ITN_SIDE_INPUT], "name", unless_empty (wire->name)));
    }
  for (guint i = 0; i < itinerary->notes->len; i++)
    write_note (out, depth + 1, itinerary->notes->pdata[i]);
  write_comments (out, depth + 1, itinerary->closing_comments);
  indent (out, depth);
  g_string_append (out, "</itinerary>\n");
}

char *
itn_itinerary_to_xml (ItnItinerary *self)
{
  GString *out = g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");

  write_itinerary (out, 0, self);
  return g_string_free (out, FALSE);
}
