#include "emulator/runtime/libraries/graphs/graph.hpp"

#include "emulator/runtime/libraries/handles.hpp"

cudaGraphNode_t CUgraph_st::handle_of(size_t place) {
  handles.resize(nodes.size());
  if (handles[place] == nullptr)
    handles[place] = warpup_emu::the<warpup_emu::Handles<CUgraphNode_st>>().add({this, place});
  return handles[place];
}

namespace warpup_emu::graphs {
namespace {

// Branches run in streams that the program never sees, so they race just as streams do.
struct Lane {
  Stream* stream;
  Serial last = 0;
};

struct Lanes {
  std::vector<Lane> all;
};

// A node may use a lane only if it has to wait for all that is in the lane anyway.
Lane& lane_for(const Clock& before) {
  auto& lanes = the<Lanes>().all;
  for (Lane& lane : lanes) {
    if (before.has(lane.stream->id, lane.last)) return lane;
  }
  return lanes.emplace_back(Lane{&create_stream(false)});
}

template <class Object>
bool check_handle(const ApiCall& call, Object* handle, const char* noun, const char* help) {
  if (handle != nullptr && the<Handles<Object>>().has(handle)) return true;
  call.fail(cudaErrorInvalidValue);
  // A capture that has failed gives a null graph, and the cause has been reported.
  if (handle == nullptr && the<ReportState>().errors > 0) return false;
  call.fail(cudaErrorInvalidValue, "use-after-free",
            cat(call.name(), " is given ", noun, " that was destroyed or never created"), help);
  return false;
}

}  // namespace

bool is_live(const ApiCall& call, cudaGraph_t graph) {
  return check_handle(call, graph, "a graph",
                      "a graph comes from cudaStreamEndCapture or cudaGraphCreate; check that the "
                      "call succeeded, and destroy the graph after its last use");
}

bool is_live(const ApiCall& call, cudaGraphExec_t executable) {
  return check_handle(call, executable, "an executable graph",
                      "it comes from cudaGraphInstantiate; check that the call succeeded, and call "
                      "cudaGraphExecDestroy only after the last launch");
}

bool is_live(const ApiCall& call, cudaGraphNode_t node) {
  return check_handle(call, node, "a node",
                      "add a node to its graph before you name it, and keep the graph for as long "
                      "as you use its nodes");
}

std::vector<size_t> running_order(const std::vector<Node>& nodes) {
  std::vector<std::vector<size_t>> followers(nodes.size());
  std::vector<size_t> waits(nodes.size()), order;
  NodeSet ready;
  for (size_t i = 0; i < nodes.size(); ++i) {
    for (const size_t earlier : nodes[i].after) followers[earlier].push_back(i);
    waits[i] = nodes[i].after.size();
    if (waits[i] == 0) ready.insert(i);
  }
  while (!ready.empty()) {
    order.push_back(ready.extract(ready.begin()).value());
    for (const size_t follower : followers[order.back()]) {
      if (--waits[follower] == 0) ready.insert(follower);
    }
  }
  return order;
}

Clock queue_nodes(const std::vector<Node>& nodes, const Clock& start) {
  std::vector<Clock> finished(nodes.size(), start);
  Clock end = start;
  for (const size_t i : running_order(nodes)) {
    const Node& node = nodes[i];
    Clock& clock = finished[i];
    for (const size_t earlier : node.after) clock.join(finished[earlier]);
    if (node.work) {
      Lane& lane = lane_for(clock);
      make_wait(*lane.stream, clock);
      lane.last = enqueue(*lane.stream, node.operation, node.work);
      clock = lane.stream->clock;
    } else {
      clock = queue_nodes(node.inner, clock);
    }
    end.join(clock);
  }
  return end;
}

}  // namespace warpup_emu::graphs
