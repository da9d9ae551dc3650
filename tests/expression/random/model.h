/* Random formulas with their answers, worked out one row at a time without the evaluator. */
#pragma once

#include <itinera/table/column.h>

#define N_ROWS 150
#define N_COLUMNS 15

typedef struct
{
  gboolean missing;
  gboolean overflowed;
  long double number; /* holds any integer or real exactly; also booleans, and times in days */
  const char *text;
} Cell;

typedef struct
{
  char *formula;
  ItnType type;
  Cell cells[N_ROWS];
} Model;

void model_free (Model *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Model, model_free)

/* Column `index` of a table that has every type, and some columns of one value. Its formula is its
 * name, and each cell's text is its spelling. */
Model *model_new_column (GRand *random, guint index);
Model *model_new_formula (GRand *random, Model *const *columns);
