// The calls that capture, instantiate, launch, update and destroy a graph.

#include <algorithm>

#include "emulator/runtime/launch/launch.hpp"
#include "emulator/runtime/libraries/graphs/graph.hpp"
#include "emulator/runtime/libraries/handles.hpp"
#include "support/files.hpp"

namespace warpup_emu::graphs {
namespace {

// Returns a node that the end of the capture does not wait for, or null.
const Node* unjoined_node(const CapturePoint& end) {
  const std::vector<Node>& nodes = end.capture->nodes;
  NodeSet joined = end.nodes;
  for (size_t i = nodes.size(); i-- > 0;) {
    if (joined.count(i) == 0) return &nodes[i];
    joined.insert(nodes[i].after.begin(), nodes[i].after.end());
  }
  return nullptr;
}

cudaError_t finish_capture(const ApiCall& call, const Stream& stream, cudaGraph_t* graph) {
  const CapturePoint* point = capture_point_of(stream);
  if (point == nullptr) {
    return call.fail(cudaErrorIllegalState, "bad-capture", "this stream is not being captured",
                     "call cudaStreamBeginCapture for the same stream first");
  }
  const std::shared_ptr<Capture> capture = point->capture;
  if (capture->origin != &stream) {
    spoil(*capture, call, cudaErrorStreamCaptureUnmatched,
          " is given a stream that only joined the capture",
          "end a capture in the stream where it began");
    return call.status();
  }
  if (capture->mode != cudaStreamCaptureModeRelaxed &&
      capture->thread != std::this_thread::get_id()) {
    spoil(*capture, call, cudaErrorStreamCaptureWrongThread,
          " is called by another thread than the one that began the capture",
          "end the capture in the same thread, or begin it with cudaStreamCaptureModeRelaxed");
  } else if (capture->is_spoiled) {
    call.refuse(cudaErrorStreamCaptureInvalidated);
  } else if (const Node* loose = unjoined_node(*point)) {
    call.refuse(call.fail(cudaErrorStreamCaptureUnjoined, "bad-capture",
                          cat("the capture ends, but its stream has not waited for ",
                              loose->operation.description(), ", which is in another stream"),
                          "join each branch before the end: record an event in its stream, and "
                          "make the first stream wait for it with cudaStreamWaitEvent",
                          {{loose->operation.site, "that work was captured here"}}));
  }
  std::vector<Node> nodes = end_capture(*capture);
  if (call.status() == cudaSuccess) *graph = the<Handles<CUgraph_st>>().add({std::move(nodes)});
  return call.status();
}

cudaError_t instantiate(const ApiCall& call, cudaGraphExec_t* executable, cudaGraph_t graph) {
  *executable = nullptr;
  // After a capture has failed, its graph is null, and the cause has been reported.
  if (graph == nullptr && the<ReportState>().errors > 0) return call.fail(cudaErrorInvalidValue);
  if (!is_live(call, graph)) return cudaErrorInvalidValue;
  if (running_order(graph->nodes).size() < graph->nodes.size()) {
    return call.fail(cudaErrorInvalidValue, "bad-argument",
                     "some of the graph's nodes wait for each other in a circle",
                     "check the order of `from` and `to` in cudaGraphAddDependencies");
  }
  *executable = the<Handles<CUgraphExec_st>>().add({graph->nodes, graph});
  return call.status();
}

// Only the parameters of nodes may change.
cudaGraphExecUpdateResult compare(const std::vector<Node>& old, const std::vector<Node>& updated) {
  if (old.size() != updated.size()) return cudaGraphExecUpdateErrorTopologyChanged;
  for (size_t i = 0; i < old.size(); ++i) {
    if (old[i].after != updated[i].after) return cudaGraphExecUpdateErrorTopologyChanged;
    if (old[i].type != updated[i].type) return cudaGraphExecUpdateErrorNodeTypeChanged;
    if (old[i].type != cudaGraphNodeTypeGraph) continue;
    if (const auto inner = compare(old[i].inner, updated[i].inner);
        inner != cudaGraphExecUpdateSuccess)
      return inner;
  }
  return cudaGraphExecUpdateSuccess;
}

// A refused update is no fault: programs try one, and instantiate again if it fails.
cudaError_t update(const ApiCall& call, cudaGraphExec_t executable, cudaGraph_t graph,
                   cudaGraphExecUpdateResult& result) {
  result = cudaGraphExecUpdateError;
  if (executable == nullptr) return call.fail(cudaErrorInvalidValue);
  if (!is_live(call, executable) || !is_live(call, graph)) return cudaErrorInvalidValue;
  result = compare(executable->nodes, graph->nodes);
  if (result != cudaGraphExecUpdateSuccess) return call.fail(cudaErrorGraphExecUpdateFailure);
  executable->nodes = graph->nodes;
  return call.status();
}

// With no array to fill, this only counts.
cudaError_t list_nodes(const ApiCall& call, cudaGraph_t graph, cudaGraphNode_t* nodes,
                       size_t* count, bool wants_roots) {
  if (!is_live(call, graph)) return cudaErrorInvalidValue;
  size_t found = 0;
  for (size_t i = 0; i < graph->nodes.size() && (nodes == nullptr || found < *count); ++i) {
    if (wants_roots && !graph->nodes[i].after.empty()) continue;
    if (nodes != nullptr) nodes[found] = graph->handle_of(i);
    ++found;
  }
  if (nodes != nullptr) std::fill(nodes + found, nodes + *count, nullptr);
  *count = found;
  return call.status();
}

}  // namespace
}  // namespace warpup_emu::graphs

using namespace warpup_emu;

cudaError_t cudaStreamBeginCapture(cudaStream_t handle, cudaStreamCaptureMode mode) {
  const auto call = WARPUP_API_CALL;
  Stream* stream = call.stream(handle);
  if (stream == nullptr) return cudaErrorInvalidResourceHandle;
  if (stream->id == 0) {
    return call.fail(
        cudaErrorStreamCaptureUnsupported, "bad-capture", "the default stream cannot be captured",
        "create a stream with cudaStreamCreate, capture that, and name it in each launch and copy");
  }
  if (const CapturePoint* point = capture_point_of(*stream)) {
    return call.fail(cudaErrorIllegalState, "bad-capture", "this stream is being captured already",
                     "end one capture with cudaStreamEndCapture before you begin the next",
                     {{point->capture->begun_at, "that capture began here"}});
  }
  begin_capture(*stream, mode, call.site());
  return call.status();
}

cudaError_t cudaStreamEndCapture(cudaStream_t handle, cudaGraph_t* graph) {
  const auto call = WARPUP_API_CALL;
  *graph = nullptr;
  const Stream* stream = call.stream(handle);
  return stream != nullptr ? graphs::finish_capture(call, *stream, graph)
                           : cudaErrorInvalidResourceHandle;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t handle, cudaStreamCaptureStatus* status) {
  const auto call = WARPUP_API_CALL;
  const Stream* stream = call.stream(handle);
  if (stream == nullptr) return cudaErrorInvalidResourceHandle;
  const CapturePoint* point = capture_point_of(*stream);
  *status = point == nullptr             ? cudaStreamCaptureStatusNone
            : point->capture->is_spoiled ? cudaStreamCaptureStatusInvalidated
                                         : cudaStreamCaptureStatusActive;
  return call.status();
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
  const auto call = WARPUP_API_CALL;
  std::swap(*mode, capture_mode_of_thread());
  return call.status();
}

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned) {
  const auto call = WARPUP_API_CALL;
  *graph = the<Handles<CUgraph_st>>().add();
  return call.status();
}

cudaError_t cudaGraphClone(cudaGraph_t* clone, cudaGraph_t graph) {
  const auto call = WARPUP_API_CALL;
  if (!graphs::is_live(call, graph)) return cudaErrorInvalidValue;
  *clone = the<Handles<CUgraph_st>>().add({graph->nodes});
  return call.status();
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  const auto call = WARPUP_API_CALL;
  if (graph == nullptr || !graphs::is_live(call, graph)) return call.fail(cudaErrorInvalidValue);
  for (cudaGraphNode_t node : graph->handles) the<Handles<CUgraphNode_st>>().remove(node);
  the<Handles<CUgraph_st>>().remove(graph);
  return call.status();
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return graphs::list_nodes(WARPUP_API_CALL, graph, nodes, count, false);
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return graphs::list_nodes(WARPUP_API_CALL, graph, nodes, count, true);
}

// The file is for Graphviz, which draws it.
cudaError_t cudaGraphDebugDotPrint(cudaGraph_t graph, const char* path, unsigned) {
  const auto call = WARPUP_API_CALL;
  if (!graphs::is_live(call, graph)) return cudaErrorInvalidValue;
  std::string text = "digraph {\n";
  for (size_t i = 0; i < graph->nodes.size(); ++i) {
    text += cat("  ", i, " [label=\"", graph->nodes[i].operation.name, "\"];\n");
    for (const size_t earlier : graph->nodes[i].after) text += cat("  ", earlier, " -> ", i, ";\n");
  }
  return warpup::write_file(path, text + "}\n") ? call.status() : call.fail(cudaErrorInvalidValue);
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph,
                                 unsigned long long) {
  return graphs::instantiate(WARPUP_API_CALL, executable, graph);
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph, cudaGraphNode_t*,
                                 char*, size_t) {
  return graphs::instantiate(WARPUP_API_CALL, executable, graph);
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* executable, cudaGraph_t graph,
                                          unsigned long long) {
  return graphs::instantiate(WARPUP_API_CALL, executable, graph);
}

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t* executable, cudaGraph_t graph,
                                           cudaGraphInstantiateParams* parameters) {
  const cudaError_t status = graphs::instantiate(WARPUP_API_CALL, executable, graph);
  parameters->errNode_out = nullptr;
  parameters->result_out =
      status == cudaSuccess ? cudaGraphInstantiateSuccess : cudaGraphInstantiateError;
  return status;
}

// An upload only makes the first launch quicker.
cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream) {
  const auto call = WARPUP_API_CALL;
  if (!graphs::is_live(call, executable)) return cudaErrorInvalidValue;
  return call.stream(stream) != nullptr ? call.status() : cudaErrorInvalidResourceHandle;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t handle) {
  const auto call = WARPUP_API_CALL;
  if (executable == nullptr && the<ReportState>().errors > 0)
    return call.fail(cudaErrorInvalidValue);
  if (!graphs::is_live(call, executable)) return cudaErrorInvalidValue;
  Stream* stream = call.stream(handle);
  if (stream == nullptr) return cudaErrorInvalidResourceHandle;
  charge_host_for_launch();
  if (call.device_has_failed() || capture_forbids_stream(call, *stream)) return call.status();
  if (const CapturePoint* point = capture_point_of(*stream)) {
    spoil(*point->capture, call, cudaErrorStreamCaptureUnsupported,
          " is given a stream that is being captured",
          "end the capture first; to put one graph inside another, use cudaGraphAddChildGraphNode");
    return call.status();
  }
  call.log(cat("queues a graph of ", counted(executable->nodes.size(), "node")));
  executable->last_launch.join(work_to_wait_for(*stream));
  executable->last_launch = graphs::queue_nodes(executable->nodes, executable->last_launch);
  make_wait(*stream, executable->last_launch);
  stream->was_polled = false;
  return call.status();
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo* result) {
  const auto call = WARPUP_API_CALL;
  *result = {};
  return graphs::update(call, executable, graph, result->result);
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                cudaGraphNode_t* failed_node, cudaGraphExecUpdateResult* result) {
  cudaGraphExecUpdateResult unwanted{};
  if (failed_node != nullptr) *failed_node = nullptr;
  return graphs::update(WARPUP_API_CALL, executable, graph, result != nullptr ? *result : unwanted);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
  const auto call = WARPUP_API_CALL;
  if (executable == nullptr || !graphs::is_live(call, executable))
    return call.fail(cudaErrorInvalidValue);
  the<Handles<CUgraphExec_st>>().remove(executable);
  return call.status();
}
