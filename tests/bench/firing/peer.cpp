#include "peer.h"

#include <deque>
#include <tbb/flow_graph.h>
#include <tbb/global_control.h>

namespace flow = tbb::flow;

/* Serial nodes keep the order of the numbers, as Itinera does. */
int64_t
run_tbb (int64_t numbers, int stages, int threads)
{
  tbb::global_control limit (tbb::global_control::max_allowed_parallelism, threads);
  flow::graph graph;
  int64_t last = 0, total = 0;
  flow::input_node<int64_t> source (graph, [&] (tbb::flow_control &control) {
    if (last == numbers)
      control.stop ();
    return ++last;
  });
  flow::function_node<int64_t> sink (graph, flow::serial, [&] (int64_t n) { total += n; });
  std::deque<flow::function_node<int64_t, int64_t>> chain;
  flow::sender<int64_t> *tail = &source;

  for (int i = 0; i < stages; i++)
    {
      chain.emplace_back (graph, flow::serial, [] (int64_t n) { return n + 1; });
      flow::make_edge (*tail, chain.back ());
      tail = &chain.back ();
    }
  flow::make_edge (*tail, sink);
  source.activate ();
  graph.wait_for_all ();
  return total;
}
