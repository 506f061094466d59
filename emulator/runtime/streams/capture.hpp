// While a stream is captured, its work is not queued, but becomes the nodes of a graph. Another
// stream joins the capture by waiting for an event from it. libraries/graphs launches the result.
#pragma once

#include <memory>
#include <set>
#include <thread>

#include "emulator/runtime/api/api_call.hpp"
#include "warpup_emu/graphs.h"

namespace warpup_emu {

// Nodes are known by their places in their graph.
using NodeSet = std::set<size_t>;

struct Node {
  cudaGraphNodeType type = cudaGraphNodeTypeEmpty;
  NodeSet after = {};
  Operation operation = {};
  Work work = {};                // empty if the node is a graph of its own
  std::vector<Node> inner = {};  // the nodes of that graph
};

struct Capture {
  std::vector<Node> nodes;
  const Stream* origin = nullptr;  // null once the capture has ended
  cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
  std::thread::id thread = std::this_thread::get_id();
  SiteId begun_at = 0;
  bool is_spoiled = false;
};

// Where a stream or an event stands in a capture: whatever follows it must run after these nodes.
struct CapturePoint {
  std::shared_ptr<Capture> capture;
  NodeSet nodes;
};

// Null if the stream is not being captured.
CapturePoint* capture_point_of(const Stream& stream);
void begin_capture(Stream& stream, cudaStreamCaptureMode mode, SiteId site);
std::vector<Node> end_capture(Capture& capture);
// What cudaThreadExchangeStreamCaptureMode sets.
cudaStreamCaptureMode& capture_mode_of_thread();

// Returns true if the work must not be queued, because a capture has taken it or forbids it.
bool divert_to_capture(Stream& stream, Operation& operation, Work& work);
// Returns true if a capture has dealt with a stream's wait for an event.
bool wait_within_capture(const ApiCall& call, Stream& stream, const CapturePoint& event,
                         bool was_recorded);

// Each of these returns true if a capture forbids the call. The fault has then been reported, and
// the call's status is the error.
bool capture_forbids_stream(const ApiCall& call, const Stream& stream);
bool capture_forbids_wait(const ApiCall& call, const Stream& stream);
bool capture_forbids_wait(const ApiCall& call, const CapturePoint& event);
bool capture_forbids_wait_for_device(const ApiCall& call);
bool capture_forbids_allocation(const ApiCall& call);

// Reports the fault, and makes the rest of the capture fail, as it does on a GPU.
void spoil(Capture& capture, const ApiCall& call, cudaError_t error, const std::string& what,
           const char* help);

}  // namespace warpup_emu
