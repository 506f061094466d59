// A program that is linked with NVIDIA's runtime leaves all of this to its checker.

#include "common/run/emulation.hpp"

#include "common/core/program.hpp"

namespace warpup::emulation {
namespace {

[[noreturn]] void refuse() {
  throw Refusal(kBadUsage, std::string("only ") + kProgram.checker + " can do this.");
}

}  // namespace

void start() {}
bool is_watching() { return false; }
bool is_sampling() { return false; }
bool has_unfinished_work() { return false; }
void check_row(const Row&, const Options&) { refuse(); }
int draw_map(const Row&, const Options&) { refuse(); }
Judgment judge_wide_indices(const AddFunction&) { refuse(); }
void* allocate_host(size_t) { refuse(); }
void free_host(void*) {}
void name_buffer(const void*, const char*, size_t, const char*) {}

}  // namespace warpup::emulation
