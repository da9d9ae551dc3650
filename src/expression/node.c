#include "expression/node.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

static _Thread_local gssize fault_offset;

static void
free_node (gpointer data)
{
  ItnNode *node = data;

  if (node->prepared != NULL)
    node->free_prepared (node->prepared);
  g_clear_pointer (&node->value, itn_column_unref);
  g_clear_pointer (&node->operands, g_ptr_array_unref);
  g_free (node->name);
  g_free (node);
}

ItnChain *
itn_chain_new (void)
{
  return g_ptr_array_new_with_free_func (free_node);
}

ItnNode *
itn_chain_add (ItnChain *chain, const char *formula, const char *at)
{
  ItnNode *node = g_new0 (ItnNode, 1);

  node->formula = formula;
  node->at = at;
  g_ptr_array_add (chain, node);
  return node;
}

gssize
itn_formula_get_fault_offset (void)
{
  return fault_offset;
}

gboolean
itn_formula_fail (GError **error, const char *formula, const char *at, const char *format, ...)
{
  g_autofree char *message = NULL;
  const char *line_start = formula;
  va_list arguments;
  glong position;
  guint line = 1;

  fault_offset = at - formula;
  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  for (const char *c = formula; c < at; c++)
    if (*c == '\n')
      {
        line++;
        line_start = c + 1;
      }
  position = g_utf8_pointer_to_offset (line_start, at) + 1;
  if (line == 1)
    return itn_fail (error, ITN_ERROR_FORMULA, _ ("At position %ld: %s"), position, message);
  return itn_fail (error, ITN_ERROR_FORMULA, _ ("At line %u, position %ld: %s"), line, position,
                   message);
}
