/* What travels on a wire, and what a step hands back to the engine. */
#pragma once

#include <itinera/module/firing.h>

typedef enum
{
  ITN_PACKET_VALUE, /* anything but a table */
  ITN_PACKET_BATCH,
  ITN_PACKET_END, /* of a table */

  /* Never on a wire: */
  ITN_PACKET_SHOWN,
  ITN_PACKET_NOTICE,   /* a text value */
  ITN_PACKET_DEFERRED, /* work that will emit in its place */
} ItnPacketKind;

typedef struct
{
  ItnDeferredFunc func;
  gpointer data;
  GDestroyNotify free;
} ItnDeferred;

typedef struct _ItnPacket ItnPacket;
struct _ItnPacket
{
  ItnPacket *next;
  ItnPacketKind kind;
  guint output; /* until it is on a wire */
  guint64 tag;  /* which of the wire's values it is part of, counted in the order they begin */
  gsize bytes;
  union
  {
    gpointer contents;
    ItnValue *value;
    ItnBatch *batch;
    ItnDeferred *deferred;
  };
};

typedef struct
{
  ItnPacket *first, *last;
} ItnPackets;

/* Takes `contents`. */
ItnPacket *itn_packet_new (ItnPacketKind kind, gpointer contents);
/* Shares the contents. Not for deferred work. */
ItnPacket *itn_packet_dup (const ItnPacket *self);
void itn_packet_free (ItnPacket *self);
void itn_packets_clear (ItnPackets *list);
/* A table of a list of batches. */
ItnValue *itn_packets_to_table (const ItnPackets *list);

static inline void
itn_packets_add (ItnPackets *list, ItnPacket *packet)
{
  packet->next = NULL;
  *(list->last != NULL ? &list->last->next : &list->first) = packet;
  list->last = packet;
}

/* Removes the packet after `previous`, or the first if that is NULL. NULL if there is none. */
static inline ItnPacket *
itn_packets_take (ItnPackets *list, ItnPacket *previous)
{
  ItnPacket **link = previous != NULL ? &previous->next : &list->first;
  ItnPacket *packet = *link;

  if (packet == NULL)
    return NULL;
  *link = packet->next;
  if (list->last == packet)
    list->last = previous;
  return packet;
}
