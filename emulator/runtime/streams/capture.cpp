#include "emulator/runtime/streams/capture.hpp"

#include <map>

namespace warpup_emu {
namespace {

constexpr const char* kWaitHelp =
    "a capture only records work, so there is nothing to wait for yet; end the capture, launch the "
    "graph, and wait after that";

struct CapturedStreams {
  std::map<uint32_t, std::pair<const Stream*, CapturePoint>> by_id;
};

cudaGraphNodeType type_of_node(const Operation& operation) {
  if (operation.is_kernel) return cudaGraphNodeTypeKernel;
  const auto is_named = [&](const char* part) {
    return operation.name.find(part) != std::string::npos;
  };
  if (is_named("Memcpy") || operation.is_transfer) return cudaGraphNodeTypeMemcpy;
  if (is_named("Memset")) return cudaGraphNodeTypeMemset;
  return operation.is_host_function ? cudaGraphNodeTypeHost : cudaGraphNodeTypeKernel;
}

// Spoils the captures that `applies` chooses, and returns whether there were any.
template <class Test>
bool forbid(const ApiCall& call, Test applies, cudaError_t error, const char* what,
            const char* help) {
  bool is_forbidden = false;
  for (const auto& [id, entry] : the<CapturedStreams>().by_id) {
    Capture& capture = *entry.second.capture;
    if (!applies(*entry.first, capture)) continue;
    spoil(capture, call, error, what, help);
    is_forbidden = true;
  }
  return is_forbidden;
}

// Some calls are forbidden only as a precaution, which the mode of a capture can lift.
bool is_strict(const Stream&, const Capture& capture) {
  const cudaStreamCaptureMode own = capture_mode_of_thread();
  if (own == cudaStreamCaptureModeRelaxed || capture.mode == cudaStreamCaptureModeRelaxed)
    return false;
  return capture.thread == std::this_thread::get_id() ||
         (own == cudaStreamCaptureModeGlobal && capture.mode == cudaStreamCaptureModeGlobal);
}

}  // namespace

CapturePoint* capture_point_of(const Stream& stream) {
  auto& streams = the<CapturedStreams>().by_id;
  const auto found = streams.find(stream.id);
  return found != streams.end() ? &found->second.second : nullptr;
}

void begin_capture(Stream& stream, cudaStreamCaptureMode mode, SiteId site) {
  const auto capture = std::make_shared<Capture>();
  capture->origin = &stream;
  capture->mode = mode;
  capture->begun_at = site;
  the<CapturedStreams>().by_id[stream.id] = {&stream, {capture, {}}};
}

std::vector<Node> end_capture(Capture& capture) {
  std::vector<Node> nodes = std::exchange(capture.nodes, {});
  capture.origin = nullptr;
  auto& streams = the<CapturedStreams>().by_id;
  for (auto at = streams.begin(); at != streams.end();)
    at = at->second.second.capture->origin == nullptr ? streams.erase(at) : std::next(at);
  return nodes;
}

cudaStreamCaptureMode& capture_mode_of_thread() {
  static thread_local cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal;
  return mode;
}

void spoil(Capture& capture, const ApiCall& call, cudaError_t error, const std::string& what,
           const char* help) {
  if (!std::exchange(capture.is_spoiled, true)) {
    call.fail(error, "bad-capture", call.name() + what, help,
              {{capture.begun_at, "the capture began here"}});
  }
  call.refuse(error);
}

bool divert_to_capture(Stream& stream, Operation& operation, Work& work) {
  const ApiCall* call = ApiCall::in_progress();
  if (the<CapturedStreams>().by_id.empty() || call == nullptr) return false;
  if (capture_forbids_stream(*call, stream)) return true;
  CapturePoint* point = capture_point_of(stream);
  if (point == nullptr) return false;
  std::vector<Node>& nodes = point->capture->nodes;
  nodes.push_back({type_of_node(operation), std::exchange(point->nodes, {nodes.size()}),
                   std::move(operation), std::move(work)});
  return true;
}

bool wait_within_capture(const ApiCall& call, Stream& stream, const CapturePoint& event,
                         bool was_recorded) {
  if (capture_forbids_stream(call, stream)) return true;
  CapturePoint* point = capture_point_of(stream);
  if (event.capture == nullptr) {
    if (point != nullptr && was_recorded) {
      spoil(*point->capture, call, cudaErrorStreamCaptureIsolation,
            " makes a captured stream wait for an event from outside the capture",
            "a graph cannot depend on work that is not in it; wait for the event before the "
            "capture begins, or record it in a stream that is part of the capture");
    }
    return point != nullptr;
  }
  if (event.capture->origin == nullptr) return capture_forbids_wait(call, event);
  if (stream.id == 0) {
    spoil(*event.capture, call, cudaErrorStreamCaptureImplicit,
          " would make the default stream a part of a capture",
          "the default stream cannot be captured; use a stream from cudaStreamCreate");
  } else if (point == nullptr) {
    the<CapturedStreams>().by_id[stream.id] = {&stream, event};
  } else if (point->capture == event.capture) {
    point->nodes.insert(event.nodes.begin(), event.nodes.end());
  } else {
    spoil(*point->capture, call, cudaErrorStreamCaptureMerge, " would join two separate captures",
          "begin the capture in one stream only; the others join it by waiting for its events");
    event.capture->is_spoiled = true;
  }
  return true;
}

bool capture_forbids_stream(const ApiCall& call, const Stream& stream) {
  if (const CapturePoint* point = capture_point_of(stream)) {
    if (point->capture->is_spoiled) call.refuse(cudaErrorStreamCaptureInvalidated);
    return point->capture->is_spoiled;
  }
  return stream.id == 0 &&
         forbid(
             call, [](const Stream& captured, const Capture&) { return captured.is_blocking; },
             cudaErrorStreamCaptureImplicit, " uses the default stream during a capture",
             "everything in a capture must name the captured stream: pass it as the fourth "
             "value in <<<...>>>, use cudaMemcpyAsync and cudaMemsetAsync, and call "
             "cublasSetStream");
}

bool capture_forbids_wait(const ApiCall& call, const Stream& stream) {
  if (capture_forbids_stream(call, stream)) return true;
  const auto applies = [&](const Stream& captured, const Capture& capture) {
    return &captured == &stream || is_strict(captured, capture);
  };
  return forbid(call, applies, cudaErrorStreamCaptureUnsupported,
                " waits for a stream during a capture", kWaitHelp);
}

bool capture_forbids_wait(const ApiCall& call, const CapturePoint& event) {
  if (event.capture == nullptr)
    return forbid(call, is_strict, cudaErrorStreamCaptureUnsupported,
                  " waits for an event during a capture", kWaitHelp);
  const bool has_ended = event.capture->origin == nullptr;
  if (has_ended) event.capture->is_spoiled = false;  // so that each such call is reported
  spoil(*event.capture, call, has_ended ? cudaErrorInvalidValue : cudaErrorCapturedEvent,
        " is given an event that was recorded during a capture",
        "such an event only orders the graph's nodes, and the GPU never reaches it; to wait for a "
        "graph or to time it, record events before and after cudaGraphLaunch");
  return true;
}

bool capture_forbids_wait_for_device(const ApiCall& call) {
  return forbid(
      call, [](const Stream&, const Capture&) { return true; }, cudaErrorStreamCaptureUnsupported,
      " waits for the GPU during a capture", kWaitHelp);
}

bool capture_forbids_allocation(const ApiCall& call) {
  return forbid(call, is_strict, cudaErrorStreamCaptureUnsupported, " is called during a capture",
                "a graph cannot record this call; allocate and create things before the capture "
                "begins, and free them after the graph's last launch");
}

}  // namespace warpup_emu
