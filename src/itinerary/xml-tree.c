#include "itinerary/xml-tree.h"

#include "itinerary/xml.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlChar, xmlFree)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlParserCtxt, xmlFreeParserCtxt)

/* Far more than the deepest nesting that is allowed needs. */
#define MAX_DEPTH 200

typedef struct
{
  const char *name;
  GError *error;
} Parse;

static gboolean
fail_at (const char *name, int line, const char *message, GError **error)
{
  if (name == NULL)
    return itn_fail (error, ITN_ERROR_ITINERARY, _ ("line %d: %s"), line, message);
  return itn_fail (error, ITN_ERROR_ITINERARY, "%s:%d: %s", name, line, message);
}

static void
refuse (xmlParserCtxt *context, int line, const char *message)
{
  Parse *parse = context->_private;

  if (parse->error == NULL)
    fail_at (parse->name, line, message, &parse->error);
}

static const char *
get_advice (int code)
{
  switch (code)
    {
    case XML_ERR_NAME_REQUIRED:
    case XML_ERR_LT_IN_ATTRIBUTE:
    case XML_ERR_ENTITYREF_SEMICOL_MISSING:
    case XML_ERR_UNDECLARED_ENTITY:
      return _ (" In a value, write &lt; for < and &amp; for &.");
    case XML_ERR_ATTRIBUTE_NOT_STARTED:
      return _ (" Put the value in straight quotes.");
    case XML_ERR_DOCUMENT_EMPTY:
      return _ (" Is it an itinerary file?");
    default:
      return "";
    }
}

static void
on_error (void *data, xmlError *cause)
{
  g_autofree char *reason = NULL;
  g_autofree char *message = NULL;

  if (cause->level < XML_ERR_ERROR)
    return;
  reason = g_utf8_make_valid (cause->message != NULL ? cause->message : "", -1);
  reason[strcspn (reason, "\n")] = '\0';
  message = g_strdup_printf (_ ("This is not well-formed XML: %s.%s"), g_strstrip (reason),
                             get_advice (cause->code));
  refuse (data, MAX (cause->line, 1), message);
}

static void
on_doctype (void *data, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id)
{
  refuse (data, xmlSAX2GetLineNumber (data),
          _ ("An itinerary cannot have a DOCTYPE or entities. Remove them."));
  xmlStopParser (data);
}

/* The tree's own line numbers stop at 65535, and are those where a tag ends. */
static int
find_tag_line (xmlParserCtxt *context)
{
  int line = xmlSAX2GetLineNumber (context);

  for (const xmlChar *at = context->input->cur; at > context->input->base && *--at != '<';)
    line -= *at == '\n';
  return line;
}

static void
on_element (void *data,
            const xmlChar *name,
            const xmlChar *prefix,
            const xmlChar *uri,
            int n_namespaces,
            const xmlChar **namespaces,
            int n_attributes,
            int n_defaulted,
            const xmlChar **attributes)
{
  xmlParserCtxt *context = data;

  if (context->nodeNr > MAX_DEPTH)
    {
      refuse (context, find_tag_line (context), _ ("Elements are nested too deeply."));
      xmlStopParser (context);
      return;
    }
  xmlSAX2StartElementNs (data, name, prefix, uri, n_namespaces, namespaces, n_attributes,
                         n_defaulted, attributes);
  if (context->node != NULL)
    context->node->_private = GINT_TO_POINTER (find_tag_line (context));
}

static gpointer
start_library (gpointer data)
{
  xmlInitParser ();
  return NULL;
}

xmlDoc *
itn_xml_parse (const char *text, gsize length, const char *name, GError **error)
{
  static GOnce once = G_ONCE_INIT;
  g_autoptr (xmlParserCtxt) context = NULL;
  g_autoptr (xmlDoc) tree = NULL;
  Parse parse = { name };

  g_once (&once, start_library, NULL);
  context = xmlNewParserCtxt ();
  context->_private = &parse;
  context->sax->serror = on_error;
  context->sax->internalSubset = on_doctype;
  context->sax->startElementNs = on_element;
  /* Errors of encoding come to the thread's handler, which would print them. */
  xmlSetStructuredErrorFunc (context, on_error);
  /* HUGE lifts the limit on a text's length. The caller limits the whole. */
  tree = xmlCtxtReadMemory (context, text, (int) length, NULL, NULL,
                            XML_PARSE_NONET | XML_PARSE_NOCDATA | XML_PARSE_HUGE |
                                XML_PARSE_BIG_LINES);
  xmlSetStructuredErrorFunc (NULL, NULL);
  if (tree == NULL)
    refuse (context, 1, _ ("The file is empty."));
  if (tree == NULL || parse.error != NULL)
    {
      g_propagate_error (error, parse.error);
      return NULL;
    }
  tree->_private = (gpointer) name;
  return g_steal_pointer (&tree);
}

int
itn_xml_get_line (const xmlNode *node)
{
  return node->type == XML_ELEMENT_NODE ? GPOINTER_TO_INT (node->_private)
                                        : (int) xmlGetLineNo (node);
}

gboolean
itn_xml_is (const xmlNode *node, const char *name)
{
  return node->type == XML_ELEMENT_NODE && g_str_equal ((const char *) node->name, name);
}

gboolean
itn_xml_fail (const xmlNode *node, GError **error, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return fail_at (node->doc->_private, itn_xml_get_line (node), message, error);
}

/* NULL if `text` is, or has a bad escape. */
static char *
unescape (const xmlNode *element, const char *text)
{
  g_autoptr (xmlChar) escaped = xmlGetProp (element, BAD_CAST ITN_XML_ESCAPED);

  return xmlStrEqual (escaped, BAD_CAST "true") ? g_uri_unescape_string (text, NULL)
                                                : g_strdup (text);
}

static gboolean
fail_escape (const xmlNode *element, GError **error)
{
  return itn_xml_fail (
      element, error,
      _ ("This <%s> is marked as escaped, but a %% in it does not spell a character."),
      element->name);
}

char *
itn_xml_dup_attribute (const xmlNode *element, const char *name)
{
  g_autoptr (xmlChar) value = xmlGetProp (element, BAD_CAST name);

  return unescape (element, (const char *) value);
}

gboolean
itn_xml_check_attributes (const xmlNode *element,
                          const char *const *names,
                          guint required,
                          GError **error)
{
  for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
    {
      const char *name = (const char *) attribute->name;
      g_autofree char *value = NULL;

      if (attribute->ns != NULL || g_str_equal (name, ITN_XML_ESCAPED))
        continue;
      if (!g_strv_contains (names, name))
        {
          g_autofree char *hint = itn_suggest (name, names);

          return itn_xml_fail (element, error, _ ("<%s> has no attribute \"%s\". %s"),
                               element->name, name, hint);
        }
      /* A default may be a file's name, which need not be UTF-8. */
      value = itn_xml_dup_attribute (element, name);
      if (value == NULL || (!g_str_equal (name, "default") && !g_utf8_validate (value, -1, NULL)))
        return fail_escape (element, error);
    }
  for (guint i = 0; i < required; i++)
    {
      g_autofree char *value = itn_xml_dup_attribute (element, names[i]);

      if (value == NULL || *value == '\0')
        return itn_xml_fail (element, error, _ ("This <%s> needs %s=\"...\"."), element->name,
                             names[i]);
    }
  return TRUE;
}

gboolean
itn_xml_check_children (const xmlNode *element, const char *const *names, GError **error)
{
  for (const xmlNode *child = element->children; child != NULL; child = child->next)
    {
      const char *name = (const char *) child->name;
      g_autofree char *hint = NULL;

      if (child->type == XML_TEXT_NODE && !xmlIsBlankNode (child))
        {
          g_autofree char *text = g_strstrip (g_strdup ((const char *) child->content));
          g_autofree char *start = g_utf8_substring (
              text, 0, MIN (g_utf8_strlen (text, (gssize) strcspn (text, "\n")), 30));

          return itn_xml_fail (
              child->prev != NULL && child->prev->type == XML_ELEMENT_NODE ? child->prev : element,
              error,
              _ ("The text \"%s\" does not belong in <%s>. Remove it, or make it a <!-- comment "
                 "-->."),
              start, element->name);
        }
      if (child->type != XML_ELEMENT_NODE || (names != NULL && g_strv_contains (names, name)))
        continue;
      hint = names != NULL ? itn_suggest (name, names) : g_strdup (_ ("End it with />."));
      return itn_xml_fail (child, error, _ ("<%s> cannot hold <%s>. %s"), element->name, name,
                           hint);
    }
  return TRUE;
}

static gboolean
starts_or_ends_a_line (const char *text)
{
  const char *last_line = strrchr (text, '\n');

  return last_line != NULL && (text[strspn (text, " \t")] == '\n' ||
                               last_line[strspn (last_line, ITN_XML_SPACE)] == '\0');
}

static char *
remove_indentation (const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  gsize margin = G_MAXSIZE;

  for (guint i = 1; lines[i] != NULL; i++)
    if (lines[i][strspn (lines[i], " \t")] != '\0')
      margin = MIN (margin, strspn (lines[i], " \t"));
  for (guint i = 1; lines[i] != NULL; i++)
    {
      const char *rest = lines[i] + MIN (margin, strlen (lines[i]));

      memmove (lines[i], rest, strlen (rest) + 1);
    }
  return g_strstrip (g_strjoinv ("\n", lines));
}

char *
itn_xml_dup_text (const xmlNode *element, gboolean trim, GError **error)
{
  const xmlNode *child = xmlFirstElementChild ((xmlNode *) element);
  g_autoptr (xmlChar) content = xmlNodeGetContent (element);
  g_autofree char *laid_out = NULL;
  const char *text = (const char *) content;
  char *plain;

  if (child != NULL)
    {
      itn_xml_fail (child, error, _ ("<%s> holds only text, not <%s>. Write &lt; for <."),
                    element->name, child->name);
      return NULL;
    }
  if (xmlNodeGetSpacePreserve (element) != 1 && starts_or_ends_a_line (text))
    laid_out = remove_indentation (text);
  else if (xmlNodeGetSpacePreserve (element) != 1 && trim)
    text = g_strstrip ((char *) content);
  plain = unescape (element, laid_out != NULL ? laid_out : text);
  if (plain == NULL)
    fail_escape (element, error);
  return plain;
}

void
itn_xml_gather_comments (const xmlNode *parent, const xmlNode *node, GPtrArray **comments)
{
  const xmlNode *first = node;

  for (const xmlNode *at = node != NULL ? node->prev : parent->last;
       at != NULL && at->type != XML_ELEMENT_NODE; at = at->prev)
    first = at;
  for (; first != node; first = first->next)
    if (first->type == XML_COMMENT_NODE)
      {
        if (*comments == NULL)
          *comments = g_ptr_array_new_with_free_func (g_free);
        g_ptr_array_add (*comments, g_strdup (first->content ? (const char *) first->content : ""));
      }
}
