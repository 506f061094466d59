// A graph, the handles of its nodes, and the executable copy of it that can be launched.
#pragma once

#include "emulator/runtime/streams/capture.hpp"

struct CUgraphNode_st {
  cudaGraph_t graph;
  size_t place;
};

struct CUgraph_st {
  std::vector<warpup_emu::Node> nodes;
  std::vector<cudaGraphNode_t> handles = {};  // made when they are first needed

  cudaGraphNode_t handle_of(size_t place);
};

struct CUgraphExec_st {
  std::vector<warpup_emu::Node> nodes;
  cudaGraph_t source = nullptr;
  warpup_emu::Clock last_launch = {};  // which the next launch waits for, in whichever stream
};

namespace warpup_emu::graphs {

// Each of these reports the fault if the handle is not a live one.
bool is_live(const ApiCall& call, cudaGraph_t graph);
bool is_live(const ApiCall& call, cudaGraphExec_t executable);
bool is_live(const ApiCall& call, cudaGraphNode_t node);

// An order in which each node comes after those that it waits for. Nodes in a cycle are left out.
std::vector<size_t> running_order(const std::vector<Node>& nodes);

// Queues the nodes behind `start`, and returns the clock at which they have all finished.
Clock queue_nodes(const std::vector<Node>& nodes, const Clock& start);

}  // namespace warpup_emu::graphs
