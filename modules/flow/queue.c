#include <itinera/itinera.h>

typedef struct
{
  gboolean ordered;
} Settings;

static const ItnProperty properties[] = {
  ITN_PROPERTY (BOOLEAN,
                "ordered",
                Settings,
                ordered,
                .title = N_ ("Take inputs in turn"),
                .fixed = TRUE,
                .help = N_ ("Passes on all of the first input, then all of the second, and so on. "
                            "The order is then the same in every run.")),
  { NULL },
};

const ItnModuleType itn_queue_module = {
  .name = "queue",
  .version = 1,
  .kind = ITN_KIND_FLOW,
  .role = ITN_ROLE_QUEUE,
  .package = N_ ("Flow"),
  .title = N_ ("Queue"),
  .summary = N_ ("Joins several wires into one."),
  .help = N_ ("Passes on each value as it arrives, from any number of inputs. Tables stay separate "
              "tables: a writer puts them in one file, and Combine Tables makes one table of them. "
              "The first wire fixes the type of all the ports."),
  .keywords = N_ ("merge fan-in union junction"),
  .inputs = ITN_PORTS ({ "in", &itn_any_type, N_ ("Values to pass on."), .grows = TRUE }),
  .outputs = ITN_PORTS ({ "out", &itn_any_type, N_ ("The values of all the inputs.") }),
  .same_type = TRUE,
  .properties = properties,
  .settings_size = sizeof (Settings),
};
