/* The values of ${name} in an itinerary's properties. Filled once, then safe to share. */
#pragma once

#include <itinera/module/property.h>

typedef struct _ItnParameters ItnParameters;

typedef enum
{
  ITN_PARAMETER_TYPED,   /* a person wrote it, so it may be part of a formula, list or path */
  ITN_PARAMETER_DATA,    /* text that came through an Inlet: it stays one piece of text */
  ITN_PARAMETER_PATH,    /* the same, but it may name folders */
  ITN_PARAMETER_PENDING, /* an Inlet will set it; not known before the run */
} ItnParameterOrigin;

/* Names that are not set here are looked up in `outer`, which may be NULL. */
ItnParameters *itn_parameters_new (ItnParameters *outer);
ItnParameters *itn_parameters_ref (ItnParameters *self);
void itn_parameters_unref (ItnParameters *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnParameters, itn_parameters_unref)

/* A path that starts with this parameter is relative to `folder`. */
void itn_parameters_set (ItnParameters *self,
                         const char *name,
                         const char *value,
                         const char *folder,
                         ItnParameterOrigin origin);

/* Sets `name` to `text`, whose own ${...} are read in `source`. A text that is just one parameter
 * keeps that one's origin and folder. */
gboolean itn_parameters_pass (ItnParameters *self,
                              const char *name,
                              const char *text,
                              const char *folder,
                              ItnParameters *source,
                              GError **error);

/* Whether `text` uses a parameter that is not known before the run. */
gboolean itn_parameters_are_pending (ItnParameters *self, const char *text);

/* `text` with each ${name} replaced, as suits a property of this kind; $${ gives ${. A path comes
 * back absolute: relative to `folder`, unless it starts with a parameter. */
char *itn_parameters_expand (ItnParameters *self,
                             const char *text,
                             ItnPropertyKind kind,
                             const char *folder,
                             GError **error);
