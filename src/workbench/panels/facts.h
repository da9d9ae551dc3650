/* What the Component Info pane says of a selection, apart from how that is drawn. Gathering it is
 * cheap, so the pane can tell whether anything has changed before it builds widgets.
 * Main thread only; needs no display. */
#pragma once

#include "workbench/session.h"

typedef enum
{
  ITN_FACT_TITLE,     /* `name`, with `text` under it and the icon of `module` */
  ITN_FACT_HEADING,   /* `name` */
  ITN_FACT_PARAGRAPH, /* `text` */
  ITN_FACT_ASIDE,     /* `text`, in small print */
  ITN_FACT_VALUE,     /* `name` has the value `text` */
  ITN_FACT_PORT,      /* `name` carries `port_type`, of which `text` tells */
  ITN_FACT_COLUMNS,   /* `schema`, under the words `name` */
} ItnFactKind;

typedef struct
{
  ItnFactKind kind;
  char *name, *text;
  const char *help; /* a tooltip, or NULL */
  const ItnModuleType *module;
  const ItnPortType *port_type;
  ItnSchema *schema;
  gboolean faint; /* an empty value, an optional port, or columns that start folded */
} ItnFact;

/* A new array of ItnFact. `session` may be NULL. */
GArray *itn_facts_gather (ItnSession *session);
gboolean itn_facts_equal (GArray *a, GArray *b);
