// The calls that build a graph node by node. Each captures the ordinary call that does the same, so
// a node is checked just as that call is.

#include <cstring>

#include "emulator/runtime/api/copy.hpp"
#include "emulator/runtime/libraries/graphs/graph.hpp"
#include "emulator/runtime/libraries/operands.hpp"
#include "warpup_emu/api.h"

namespace warpup_emu::graphs {
namespace {

using Recorder = std::function<cudaError_t(cudaStream_t)>;

cudaError_t record(const ApiCall& call, const Recorder& recorder, Node& node) {
  static Stream& stream = create_stream(false);
  begin_capture(stream, cudaStreamCaptureModeRelaxed, call.site());
  const std::shared_ptr<Capture> capture = capture_point_of(stream)->capture;
  const cudaError_t status = recorder(&stream);
  std::vector<Node> inner = end_capture(*capture);
  if (status == cudaSuccess) node.inner = std::move(inner);
  return status;
}

bool is_in_graph(const ApiCall& call, cudaGraphNode_t node, cudaGraph_t graph) {
  if (!is_live(call, node)) return false;
  if (node->graph == graph) return true;
  call.fail(cudaErrorInvalidValue, "bad-argument",
            cat(call.name(), " is given a node of another graph"),
            "a node belongs to the graph that it was added to; a clone has nodes of its own");
  return false;
}

// Where a new node goes.
struct Position {
  cudaGraphNode_t* result;
  cudaGraph_t graph;
  const cudaGraphNode_t* after;
  size_t count;
};

cudaError_t add(const ApiCall& call, const Position& position, Node node,
                const Recorder& recorder = {}) {
  if (!is_live(call, position.graph)) return cudaErrorInvalidValue;
  for (size_t i = 0; i < position.count; ++i) {
    if (!is_in_graph(call, position.after[i], position.graph)) return cudaErrorInvalidValue;
    node.after.insert(position.after[i]->place);
  }
  if (const cudaError_t status = recorder ? record(call, recorder, node) : cudaSuccess)
    return status;
  node.operation.name = node.inner.size() == 1 ? node.inner[0].operation.name : call.name();
  position.graph->nodes.push_back(std::move(node));
  *position.result = position.graph->handle_of(position.graph->nodes.size() - 1);
  return call.status();
}

Recorder launch_of(const ApiCall& call, const cudaKernelNodeParams& kernel) {
  if (kernel.extra != nullptr)
    report_and_exit(unsupported_fault(call.site(), "kernel arguments in `extra`"));
  return [&kernel](cudaStream_t stream) {
    return launch_untyped(kernel.func, kernel.gridDim, kernel.blockDim, kernel.kernelParams,
                          kernel.sharedMemBytes, stream);
  };
}

// Unlike cudaMemset, a node can fill with a value of two or four bytes.
cudaError_t queue_fill(const ApiCall& call, cudaMemsetParams fill, cudaStream_t stream) {
  const size_t size = fill.elementSize;
  if (fill.height == 1) fill.pitch = fill.width * size;
  if ((size != 1 && size != 2 && size != 4) || fill.width == 0 || fill.height == 0 ||
      fill.pitch < fill.width * size) {
    return call.fail(cudaErrorInvalidValue, "bad-memcpy",
                     cat(call.name(), " is given ", counted(fill.height, "row"), " of ",
                         counted(fill.width, "element"), " of ", counted(size, "byte"),
                         ", with a pitch of ", fill.pitch),
                     "elementSize is 1, 2 or 4, the width counts elements, and the height is 1 for "
                     "a plain array");
  }
  queue_call(call, stream, [=](RunningCall& work) {
    for (size_t row = 0; row < fill.height; ++row) {
      char* first = static_cast<char*>(fill.dst) + row * fill.pitch;
      if (!work.writes(Operand::vector("destination", first, size, fill.width))) return;
      for (size_t i = 0; i < fill.width; ++i) std::memcpy(first + i * size, &fill.value, size);
    }
  });
  return call.status();
}

}  // namespace
}  // namespace warpup_emu::graphs

namespace warpup_emu {

cudaError_t add_kernel_node(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                            size_t count, const cudaKernelNodeParams* kernel) {
  const ApiCall call("cudaGraphAddKernelNode", WARPUP_CALLER);
  return graphs::add(call, {node, graph, after, count}, {cudaGraphNodeTypeKernel},
                     graphs::launch_of(call, *kernel));
}

cudaError_t set_kernel_node(const cudaGraphExec_t* executable, cudaGraphNode_t node,
                            const cudaKernelNodeParams* kernel) {
  const ApiCall call(
      executable != nullptr ? "cudaGraphExecKernelNodeSetParams" : "cudaGraphKernelNodeSetParams",
      WARPUP_CALLER);
  if (executable != nullptr ? !graphs::is_live(call, *executable) ||
                                  !graphs::is_in_graph(call, node, (*executable)->source)
                            : !graphs::is_live(call, node))
    return cudaErrorInvalidValue;
  std::vector<Node>& nodes = executable != nullptr ? (*executable)->nodes : node->graph->nodes;
  if (node->place >= nodes.size() || nodes[node->place].type != cudaGraphNodeTypeKernel) {
    return call.fail(
        cudaErrorInvalidValue, "bad-argument",
        cat(call.name(), " is not given one of the graph's kernel nodes"),
        "pass a node from cudaGraphAddKernelNode, added before the graph was instantiated");
  }
  const cudaError_t status =
      graphs::record(call, graphs::launch_of(call, *kernel), nodes[node->place]);
  if (status == cudaSuccess) nodes[node->place].work = nullptr;
  return status;
}

}  // namespace warpup_emu

using namespace warpup_emu;

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                  const cudaGraphNode_t* after, size_t count) {
  return graphs::add(WARPUP_API_CALL, {node, graph, after, count}, {});
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                       const cudaGraphNode_t* after, size_t count,
                                       cudaGraph_t child) {
  const auto call = WARPUP_API_CALL;
  if (!graphs::is_live(call, child)) return cudaErrorInvalidValue;
  return graphs::add(call, {node, graph, after, count},
                     {cudaGraphNodeTypeGraph, {}, {}, {}, child->nodes});
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* after, size_t count,
                                   const cudaMemcpy3DParms* copy) {
  const auto call = WARPUP_API_CALL;
  return graphs::add(call, {node, graph, after, count}, {cudaGraphNodeTypeMemcpy},
                     [&](cudaStream_t stream) { return copy_volume(call, copy, stream, true); });
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t* node, cudaGraph_t graph,
                                     const cudaGraphNode_t* after, size_t count, void* to,
                                     const void* from, size_t bytes, cudaMemcpyKind kind) {
  const auto call = WARPUP_API_CALL;
  return graphs::add(
      call, {node, graph, after, count}, {cudaGraphNodeTypeMemcpy}, [&](cudaStream_t stream) {
        return start_copy(call, {{to, bytes}, {from, bytes}, bytes, 1, kind, stream, true});
      });
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* after, size_t count,
                                   const cudaMemsetParams* fill) {
  const auto call = WARPUP_API_CALL;
  return graphs::add(call, {node, graph, after, count}, {cudaGraphNodeTypeMemset},
                     [&](cudaStream_t stream) { return graphs::queue_fill(call, *fill, stream); });
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                 const cudaGraphNode_t* after, size_t count,
                                 const cudaHostNodeParams* function) {
  const auto call = WARPUP_API_CALL;
  return graphs::add(
      call, {node, graph, after, count}, {cudaGraphNodeTypeHost}, [&](cudaStream_t stream) {
        const cudaError_t status = cudaLaunchHostFunc(stream, function->fn, function->userData);
        for (Node& added : capture_point_of(*stream)->capture->nodes) {
          added.operation.name = "a host node";
          added.operation.site = call.site();
        }
        return status;
      });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                     const cudaGraphNode_t* to, const cudaGraphEdgeData*,
                                     size_t count) {
  const auto call = WARPUP_API_CALL;
  if (!graphs::is_live(call, graph)) return cudaErrorInvalidValue;
  for (size_t i = 0; i < count; ++i) {
    if (!graphs::is_in_graph(call, from[i], graph) || !graphs::is_in_graph(call, to[i], graph))
      return cudaErrorInvalidValue;
    graph->nodes[to[i]->place].after.insert(from[i]->place);
  }
  return call.status();
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType* type) {
  const auto call = WARPUP_API_CALL;
  if (!graphs::is_live(call, node)) return cudaErrorInvalidValue;
  *type = node->graph->nodes[node->place].type;
  return call.status();
}
