/* What a port or a wire carries, in words. */
#include "workbench/canvas/canvas-private.h"

#include "workbench/widgets/wording.h"
#include <glib/gi18n.h>

static const ItnPortColumns *
get_columns (ItnCanvas *self, ItnHit item)
{
  const ItnPin *pin = item.link != NULL ? item.link->from : item.pin;
  const ItnPortColumns *columns =
      pin != NULL && self->checker != NULL
          ? itn_checker_get_columns (self->checker, pin->figure->node, pin->side, pin->name)
          : NULL;

  return columns != NULL && columns->schema != NULL ? columns : NULL;
}

char *
itn_canvas_describe_columns (ItnCanvas *self, ItnHit item, guint lines)
{
  const ItnPortColumns *columns = get_columns (self, item);
  GString *text;
  g_autofree char *total = NULL;
  guint count, listed;

  if (columns == NULL)
    return NULL;
  count = itn_schema_get_n_columns (columns->schema);
  total = itn_word_count (count);
  listed = count <= lines ? count : MAX (lines, 1) - 1;
  text = g_string_new (NULL);
  g_string_printf (text,
                   columns->partial ? ngettext ("At least %s column", "At least %s columns", count)
                                    : ngettext ("%s column", "%s columns", count),
                   total);
  for (guint i = 0; i < listed; i++)
    {
      g_autofree char *name = g_utf8_make_valid (itn_schema_get_name (columns->schema, i), -1);

      g_string_append_printf (text, "\n%s: %s", g_strdelimit (name, "\r\n", ' '),
                              itn_type_get_name (itn_schema_get_type (columns->schema, i)));
    }
  if (listed > 0 && listed < count)
    {
      g_autofree char *rest = itn_word_count (count - listed);

      g_string_append_printf (text, _ ("\nand %s more"), rest);
    }
  return g_string_free (text, FALSE);
}

char *
itn_canvas_describe (ItnCanvas *self, ItnHit item)
{
  g_autofree char *columns = itn_canvas_describe_columns (self, item, ITN_COLUMN_LINES);
  g_autofree char *own = item.pin != NULL      ? itn_pin_describe (item.pin)
                         : item.figure != NULL ? itn_figure_describe (item.figure)
                         : item.link != NULL   ? g_strdup (item.link->problem)
                                               : NULL;
  const char *name = item.link != NULL ? itn_wire_get_name (item.link->wire) : NULL;
  const char *parts[] = { name, own, columns };
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    if (parts[i] != NULL)
      g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", parts[i]);
  return g_utf8_make_valid (text->str, -1);
}
