/* Port types, and the values that travel between ports.
 * Values are immutable and counted by reference, so any thread may share them.
 */
#pragma once

#include <itinera/table/table.h>

G_BEGIN_DECLS

/* Each port type has a shape as well as a colour, so that colour alone carries no meaning. */
typedef enum
{
  ITN_SHAPE_CIRCLE,
  ITN_SHAPE_SQUARE,
  ITN_SHAPE_DIAMOND,
  ITN_SHAPE_TRIANGLE,
  ITN_SHAPE_WEDGE, /* a triangle on its point */
  ITN_SHAPE_ARROW,
  ITN_SHAPE_PENTAGON,
  ITN_SHAPE_HEXAGON,
  ITN_SHAPE_STAR,
  ITN_SHAPE_CROSS,
  ITN_SHAPE_BAR,
  ITN_SHAPE_HALF_DISC,
  ITN_SHAPE_RING,
} ItnShape;

/* How the data behind a value is handled. */
typedef struct
{
  void (*free) (gpointer data);
  gsize (*get_bytes) (gpointer data);
  GVariant *(*encode) (gpointer data); /* floating */
  gpointer (*decode) (GVariant *state, GError **error);
  char *(*describe) (gpointer data); /* for a person to read */
} ItnDataClass;

typedef struct _ItnPortType ItnPortType;
struct _ItnPortType
{
  const char *name;
  const ItnPortType *wider; /* what this is a narrower kind of; NULL only for `any` */
  guint32 colour;           /* 0xRRGGBB */
  ItnShape shape;
  const ItnDataClass *data_class;
};

extern const ItnPortType itn_any_type, itn_table_type, itn_text_type, itn_path_type,
    itn_number_type, itn_chart_type, itn_model_type, itn_classifier_type, itn_regressor_type,
    itn_clusterer_type, itn_learner_type, itn_recipe_type, itn_evaluation_type;

/* Whether `type` is `wide` or a narrower kind of it. */
gboolean itn_port_type_is_a (const ItnPortType *type, const ItnPortType *wide);
/* Whether a wire may join the two. Nothing else decides this. */
gboolean itn_port_types_fit (const ItnPortType *output, const ItnPortType *input);

typedef struct _ItnValue ItnValue;

/* Takes `data`, which the type's data class handles. */
ItnValue *itn_value_new_take (const ItnPortType *type, gpointer data);
/* Takes `table`. */
ItnValue *itn_value_new_table (ItnTable *table);
ItnValue *itn_value_new_text (const char *text);
ItnValue *itn_value_new_path (const char *path);
ItnValue *itn_value_new_real (double number);
/* A number that keeps all 64 bits. */
ItnValue *itn_value_new_integer (gint64 number);

ItnValue *itn_value_ref (ItnValue *self);
void itn_value_unref (ItnValue *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnValue, itn_value_unref)

/* Shares no memory with `self`. */
ItnValue *itn_value_dup (ItnValue *self, GError **error);

const ItnPortType *itn_value_get_type (ItnValue *self);
gsize itn_value_get_bytes (ItnValue *self);
gpointer itn_value_get_data (ItnValue *self);
ItnTable *itn_value_get_table (ItnValue *self);
/* Of a text or a path. */
const char *itn_value_get_text (ItnValue *self);
double itn_value_get_real (ItnValue *self);
/* FALSE if the number was not made as an integer. */
gboolean itn_value_get_integer (ItnValue *self, gint64 *integer);

/* A text or path itself, a number's digits, a model's description, a table's size. */
char *itn_value_describe (ItnValue *self);

/* The state encoding. The variant is floating. Decoding trusts nothing. */
GVariant *itn_value_encode (ItnValue *self);
ItnValue *itn_value_decode (GVariant *state, GError **error);

G_END_DECLS
