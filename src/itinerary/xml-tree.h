/* XML as a tree, parsed with no network and no entities, and the checks that any element needs.
 * Errors start with "FILE:LINE: ", or "line LINE: " where there is no file.
 */
#pragma once

#include <glib.h>
#include <libxml/tree.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)

/* `name` (or NULL) names the file in errors, and must outlive the tree. */
xmlDoc *itn_xml_parse (const char *text, gsize length, const char *name, GError **error);

int itn_xml_get_line (const xmlNode *node);
gboolean itn_xml_is (const xmlNode *node, const char *name);
gboolean itn_xml_fail (const xmlNode *node, GError **error, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

#define ITN_XML_NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* Refuses any other attribute, and the lack of one of the first `required`. */
gboolean itn_xml_check_attributes (const xmlNode *element,
                                   const char *const *names,
                                   guint required,
                                   GError **error);
/* Refuses any other child element, and text. `names` may be NULL. */
gboolean itn_xml_check_children (const xmlNode *element, const char *const *names, GError **error);

/* Of an element whose attributes were checked. NULL if it is not there. */
char *itn_xml_dup_attribute (const xmlNode *element, const char *name);
/* The text inside an element. Unless xml:space says "preserve", a text that starts or ends on a
 * line of its own loses its indentation, and with `trim` any text loses its margins. */
char *itn_xml_dup_text (const xmlNode *element, gboolean trim, GError **error);

/* Adds to `*comments`, which is made if need be, those just before `node`; or if that is NULL,
 * those after the last element in `parent`. */
void itn_xml_gather_comments (const xmlNode *parent, const xmlNode *node, GPtrArray **comments);
