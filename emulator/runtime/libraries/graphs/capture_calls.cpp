// The calls that begin and end a capture. streams/capture.hpp has what happens in between.

#include "emulator/runtime/libraries/graphs/graph.hpp"
#include "emulator/runtime/libraries/handles.hpp"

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
