#include "module/field.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <itinera/base/text.h>
#include <math.h>

const char *
itn_property_get_default (const ItnProperty *self)
{
  if (self->preset != NULL)
    return self->preset;
  switch (self->kind)
    {
    case ITN_PROPERTY_BOOLEAN:
      return "false";
    case ITN_PROPERTY_INTEGER:
    case ITN_PROPERTY_REAL:
      return "0";
    case ITN_PROPERTY_CHOICE:
      return self->choices[0].name;
    default:
      return "";
    }
}

static gboolean
check_range (const ItnProperty *property, const char *text, double value, GError **error)
{
  gboolean low = value < property->minimum;
  char limit[ITN_FORMAT_SIZE + 1] = { 0 };

  if ((property->minimum == 0 && property->maximum == 0) || (!low && value <= property->maximum))
    return TRUE;
  itn_format_real (low ? property->minimum : property->maximum, limit);
  return itn_fail (error, ITN_ERROR_PROPERTY,
                   low ? _ ("%s is too small. The least is %s.")
                       : _ ("%s is too large. The most is %s."),
                   text, limit);
}

static gboolean
parse_choice (const ItnProperty *property, const char *text, int *choice, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (8, NULL, TRUE);
  g_autofree char *hint = NULL;

  for (*choice = 0; property->choices[*choice].name != NULL; ++*choice)
    {
      if (g_ascii_strcasecmp (property->choices[*choice].name, text) == 0)
        return TRUE;
      g_ptr_array_add (names, (gpointer) property->choices[*choice].name);
    }
  hint = itn_suggest (text, (const char *const *) names->pdata);
  return itn_fail (error, ITN_ERROR_PROPERTY, _ ("\"%s\" is not a choice. %s"), text, hint);
}

static gboolean
parse_pairs (const ItnProperty *property, const char *text, GStrv *pairs, GError **error)
{
  if ((*pairs = itn_pairs_parse (text, error)) == NULL)
    return FALSE;
  for (GStrv pair = *pairs; property->choices != NULL && *pair != NULL; pair += 2)
    {
      int choice;

      if (!parse_choice (property, pair[1], &choice, error))
        return FALSE;
      g_free (pair[1]);
      pair[1] = g_strdup (property->choices[choice].name);
    }
  return TRUE;
}

static gboolean
parse_columns (const char *text, ItnColumnNames *columns, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  if ((columns->names = itn_list_parse (text, error)) == NULL)
    return FALSE;
  for (; columns->names[columns->count] != NULL; columns->count++)
    if (!g_hash_table_add (seen, columns->names[columns->count]))
      return itn_fail (error, ITN_ERROR_PROPERTY, _ ("\"%s\" is listed twice."),
                       columns->names[columns->count]);
  return TRUE;
}

/* The kinds for which space around the value means nothing. */
static gboolean
parse_word (const ItnProperty *property, const char *padded, void *field, GError **error)
{
  g_autofree char *copy = g_strdup (padded);
  const char *text = g_strstrip (copy);

  switch (property->kind)
    {
    case ITN_PROPERTY_BOOLEAN:
      return itn_parse_boolean (text, strlen (text), field) ||
             itn_fail (error, ITN_ERROR_PROPERTY, _ ("\"%s\" is neither true nor false."), text);
    case ITN_PROPERTY_INTEGER:
      if (!itn_parse_integer (text, strlen (text), field))
        return itn_fail (error, ITN_ERROR_PROPERTY, _ ("\"%s\" is not a whole number."), text);
      return check_range (property, text, (double) *(gint64 *) field, error);
    case ITN_PROPERTY_REAL:
      if (!itn_parse_real (text, strlen (text), field) || !isfinite (*(double *) field))
        return itn_fail (error, ITN_ERROR_PROPERTY,
                         _ ("\"%s\" is not a number. Write one as 1234.5."), text);
      return check_range (property, text, *(double *) field, error);
    case ITN_PROPERTY_CHOICE:
      return parse_choice (property, text, field, error);
    default:
      return *text == '\0' ||
             (*(ItnExpression **) field = itn_expression_parse (padded, error)) != NULL;
    }
}

gboolean
itn_field_parse (const ItnProperty *property, const char *text, void *field, GError **error)
{
  switch (property->kind)
    {
    case ITN_PROPERTY_TEXT:
      *(char **) field = g_strdup (text);
      return TRUE;
    case ITN_PROPERTY_PATH:
      *(char **) field = *text != '\0' ? g_strdup (text) : NULL;
      return TRUE;
    case ITN_PROPERTY_LIST:
      return (*(GStrv *) field = itn_list_parse (text, error)) != NULL;
    case ITN_PROPERTY_PAIRS:
      return parse_pairs (property, text, field, error);
    case ITN_PROPERTY_COLUMN:
      *(ItnColumnName *) field = (ItnColumnName){ *text != '\0' ? g_strdup (text) : NULL, -1 };
      return TRUE;
    case ITN_PROPERTY_COLUMNS:
      return parse_columns (text, field, error);
    default:
      return parse_word (property, text, field, error);
    }
}

void
itn_field_clear (const ItnProperty *property, void *field)
{
  switch (property->kind)
    {
    case ITN_PROPERTY_TEXT:
    case ITN_PROPERTY_PATH:
      g_free (*(char **) field);
      break;
    case ITN_PROPERTY_LIST:
    case ITN_PROPERTY_PAIRS:
      g_strfreev (*(GStrv *) field);
      break;
    case ITN_PROPERTY_COLUMN:
      g_free (((ItnColumnName *) field)->name);
      break;
    case ITN_PROPERTY_COLUMNS:
      g_strfreev (((ItnColumnNames *) field)->names);
      g_free (((ItnColumnNames *) field)->indexes);
      break;
    case ITN_PROPERTY_EXPRESSION:
      g_clear_pointer ((ItnExpression **) field, itn_expression_unref);
      break;
    default:
      break;
    }
}

gboolean
itn_field_binds (const ItnProperty *property)
{
  return property->kind == ITN_PROPERTY_COLUMN || property->kind == ITN_PROPERTY_COLUMNS ||
         property->kind == ITN_PROPERTY_EXPRESSION;
}

static gboolean
refuse_type (const ItnProperty *property, const char *name, ItnType type, GError **error)
{
  g_autoptr (GString) wanted = g_string_new (NULL);

  for (ItnType other = ITN_INTEGER; other <= ITN_TIMESTAMP; other++)
    if (property->accepts & ITN_TYPE_BIT (other))
      g_string_append_printf (wanted, "%s%s", wanted->len > 0 ? ", " : "",
                              itn_type_get_name (other));
  return itn_fail (error, ITN_ERROR_PROPERTY,
                   _ ("The column \"%s\" has the type %s. Choose a column of the type %s."), name,
                   itn_type_get_name (type), wanted->str);
}

static gboolean
bind_column (const ItnProperty *property,
             const char *name,
             const ItnPortColumns *columns,
             int *index,
             gboolean *complete,
             GError **error)
{
  ItnType type;

  *index = -1;
  if (name == NULL)
    return TRUE;
  if (columns->schema == NULL || (columns->partial && itn_schema_find (columns->schema, name) < 0))
    {
      *complete = FALSE;
      return TRUE;
    }
  if ((*index = itn_schema_require (columns->schema, name, error)) < 0)
    return FALSE;
  type = itn_schema_get_type (columns->schema, *index);
  return property->accepts == 0 || (property->accepts & ITN_TYPE_BIT (type)) ||
         refuse_type (property, name, type, error);
}

static gboolean
bind_expression (const ItnProperty *property,
                 ItnExpression *expression,
                 const ItnPortColumns *columns,
                 ItnExpression **bound,
                 gboolean *complete,
                 GError **error)
{
  *bound = NULL;
  if (expression == NULL)
    return TRUE;
  if (columns->schema == NULL ||
      (columns->partial && !itn_expression_names_only (expression, columns->schema)))
    {
      *bound = itn_expression_ref (expression);
      *complete = FALSE;
      return TRUE;
    }
  if ((*bound = itn_expression_bind (expression, columns->schema, error)) == NULL)
    return FALSE;
  if (property->gives == 0 || itn_expression_get_type (*bound) == property->gives)
    return TRUE;
  if (property->gives == ITN_BOOLEAN)
    return itn_fail (error, ITN_ERROR_FORMULA,
                     _ ("The formula gives %s values, not true or false. Compare it with "
                        "something, as in price > 10."),
                     itn_type_get_name (itn_expression_get_type (*bound)));
  return itn_fail (error, ITN_ERROR_FORMULA, _ ("The formula gives %s values, not %s ones."),
                   itn_type_get_name (itn_expression_get_type (*bound)),
                   itn_type_get_name (property->gives));
}

gboolean
itn_field_bind (const ItnProperty *property,
                const void *field,
                const ItnPortColumns *columns,
                void *bound,
                gboolean *complete,
                GError **error)
{
  if (property->kind == ITN_PROPERTY_COLUMN)
    {
      ItnColumnName *column = bound;

      column->name = g_strdup (((const ItnColumnName *) field)->name);
      return bind_column (property, column->name, columns, &column->index, complete, error);
    }
  if (property->kind == ITN_PROPERTY_COLUMNS)
    {
      const ItnColumnNames *names = field;
      ItnColumnNames *copy = bound;

      *copy =
          (ItnColumnNames){ names->count, g_strdupv (names->names), g_new0 (int, names->count) };
      for (guint i = 0; i < copy->count; i++)
        if (!bind_column (property, copy->names[i], columns, &copy->indexes[i], complete, error))
          return FALSE;
      return TRUE;
    }
  return bind_expression (property, *(ItnExpression *const *) field, columns, bound, complete,
                          error);
}
