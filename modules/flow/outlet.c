#include <itinera/itinera.h>

const ItnModuleType itn_outlet_module = {
  .name = "outlet",
  .version = 1,
  .kind = ITN_KIND_FLOW,
  .role = ITN_ROLE_OUTLET,
  .package = N_ ("Flow"),
  .title = N_ ("Outlet"),
  .summary = N_ ("Takes values out of a nested itinerary."),
  .help = N_ ("Seen from outside, it is an output of the nested itinerary, named by its label."),
  .keywords = N_ ("output port result"),
  .inputs = ITN_PORTS ({ "in", &itn_any_type, N_ ("Values to send out.") }),
  .same_type = TRUE,
};
