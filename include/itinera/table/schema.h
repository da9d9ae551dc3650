/* The names and types of a table's columns. Immutable and counted by reference. */
#pragma once

#include <itinera/table/column.h>

G_BEGIN_DECLS

typedef struct _ItnSchema ItnSchema;

typedef struct
{
  const char *name;
  ItnType type;
} ItnField;

/* Copies the names, which must differ from each other. */
ItnSchema *itn_schema_new (const ItnField *fields, guint count);
/* With the column `name` retyped in its place, or else added at the end. */
ItnSchema *itn_schema_new_with (ItnSchema *self, const char *name, ItnType type);
ItnSchema *itn_schema_ref (ItnSchema *self);
void itn_schema_unref (ItnSchema *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnSchema, itn_schema_unref)

guint itn_schema_get_n_columns (ItnSchema *self);
const char *itn_schema_get_name (ItnSchema *self, guint column);
ItnType itn_schema_get_type (ItnSchema *self, guint column);
gboolean itn_schema_equal (ItnSchema *self, ItnSchema *other);

/* The column's index, or -1. */
int itn_schema_find (ItnSchema *self, const char *name);
/* The same, with an error that names the column and suggests another. */
int itn_schema_require (ItnSchema *self, const char *name, GError **error);

G_END_DECLS
