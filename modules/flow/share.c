#include <itinera/itinera.h>

const ItnModuleType itn_share_module = {
  .name = "share",
  .version = 1,
  .kind = ITN_KIND_FLOW,
  .role = ITN_ROLE_SHARE,
  .package = N_ ("Flow"),
  .title = N_ ("Share"),
  .summary = N_ ("Gives the same values to several modules."),
  .help = N_ ("Each output gets every value. Nothing is copied, and no module can change what "
              "another one sees. The input fixes the type of the outputs."),
  .keywords = N_ ("split fan-out branch tee junction"),
  .inputs = ITN_PORTS ({ "in", &itn_any_type, N_ ("Values to share.") }),
  .outputs = ITN_PORTS ({ "out", &itn_any_type, N_ ("The same values."), .grows = TRUE }),
  .same_type = TRUE,
};
