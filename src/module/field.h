/* One property's field in a settings struct: read from text, bound to columns, freed. */
#pragma once

#include <itinera/module/outline.h>

/* Room for a field of any kind. */
typedef union
{
  char *text;
  gboolean boolean;
  gint64 integer;
  double real;
  int choice;
  GStrv list;
  ItnColumnName column;
  ItnColumnNames columns;
  ItnExpression *expression;
} ItnAnyField;

/* `field` starts as zeros. Clear it afterwards, even on failure. */
gboolean
itn_field_parse (const ItnProperty *property, const char *text, void *field, GError **error);
void itn_field_clear (const ItnProperty *property, void *field);

/* Whether a property of this kind speaks of an input's columns. */
gboolean itn_field_binds (const ItnProperty *property);
/* Overwrites `bound`, which is then cleared like any field, even on failure. If the columns cannot
 * tell yet, it is a copy of `field`, and `complete` is set to FALSE. */
gboolean itn_field_bind (const ItnProperty *property,
                         const void *field,
                         const ItnPortColumns *columns,
                         void *bound,
                         gboolean *complete,
                         GError **error);
