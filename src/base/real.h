/* The general case behind itn_format_real(). Any thread may call. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The shortest digits that read back exactly. They must fit in ITN_FORMAT_SIZE. */
gsize itn_format_shortest (double value, gboolean exponent, char *out);

G_END_DECLS
