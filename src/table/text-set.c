#include "table/text-set.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#define FIRST_CAPACITY 16

typedef struct
{
  guint32 hash;
  gint32 place; /* the text's number plus one; 0 in a free slot */
} Slot;

struct _ItnTextSet
{
  ItnDraft texts;
  gint32 count;
  Slot *slots; /* twice as many as `texts` has room for, probed in turn */
};

ItnTextSet *
itn_text_set_new (void)
{
  ItnTextSet *self = g_new0 (ItnTextSet, 1);

  self->texts = itn_draft_new (ITN_TEXT, FIRST_CAPACITY);
  self->slots = g_new0 (Slot, 2 * FIRST_CAPACITY);
  return self;
}

void
itn_text_set_free (ItnTextSet *self)
{
  itn_draft_clear (&self->texts);
  g_free (self->slots);
  g_free (self);
}

/* The text's slot, or the free one where it belongs. */
static inline Slot *
find_slot (const ItnTextSet *self, const char *text, gsize length, guint32 hash)
{
  const gint64 *offsets = self->texts.offsets;
  gsize last = 2 * self->texts.capacity - 1;

  for (gsize at = hash & last;; at = (at + 1) & last)
    {
      Slot *slot = &self->slots[at];

      if (slot->place == 0 ||
          (slot->hash == hash &&
           offsets[slot->place] - offsets[slot->place - 1] == (gint64) length &&
           memcmp (self->texts.bytes + offsets[slot->place - 1], text, length) == 0))
        return slot;
    }
}

static void
grow (ItnTextSet *self)
{
  gint64 n_old = 2 * self->texts.capacity;
  g_autofree Slot *old = self->slots;
  gsize last = 2 * n_old - 1;

  self->texts.capacity = n_old;
  self->texts.offsets = g_renew (gint64, self->texts.offsets, n_old + 1);
  self->slots = g_new0 (Slot, last + 1);
  for (gint64 i = 0; i < n_old; i++)
    if (old[i].place != 0)
      {
        gsize at = old[i].hash & last;

        while (self->slots[at].place != 0)
          at = (at + 1) & last;
        self->slots[at] = old[i];
      }
}

gint32
itn_text_set_add (ItnTextSet *self, const char *text, gsize length)
{
  guint32 hash = (guint32) XXH3_64bits (text, length);
  Slot *slot = find_slot (self, text, length, hash);

  if (slot->place != 0)
    return slot->place - 1;

  itn_draft_set_text (&self->texts, self->count++, text, length);
  *slot = (Slot){ hash, self->count };
  if (self->count == self->texts.capacity)
    grow (self);
  return self->count - 1;
}

gint32
itn_text_set_find (const ItnTextSet *self, const char *text, gsize length)
{
  return find_slot (self, text, length, (guint32) XXH3_64bits (text, length))->place - 1;
}

ItnColumn *
itn_text_set_finish (ItnTextSet *self)
{
  return itn_draft_finish (&self->texts, self->count);
}
