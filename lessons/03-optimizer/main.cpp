// One source file compiled four ways, on data that fits in the cache and on data that does not.

#include <algorithm>

#include "common/core/lesson.hpp"
#include "common/jobs/add.hpp"
#include "common/run/host.hpp"
#include "lessons/03-optimizer/harness/assembly.hpp"
#include "stages.hpp"

using namespace warpup;

namespace {

constexpr uint64_t kFitsInCache = 2000;  // 24 kB in all; a core's first cache has 32 kB or more

Judgment is_vectorized(const Evidence&) {
  const std::string plain = first_vector_add(disassemble("yours_o3"));
  if (plain.empty()) return {false, "the -O3 code adds one float at a time"};
  return {true, cat("-O3 has `", plain, "`, native has `",
                    first_vector_add(disassemble("yours_native")), "`")};
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<Row> builds = {
      cpu_add({"o0", "-O0"}, yours_o0::add),
      cpu_add({"o3", "-O3"}, yours_o3::add),
      cpu_add({"o3-native", "-O3 native"}, yours_native::add),
      cpu_add({"o3-native-openmp", "-O3 native, OpenMP"}, yours_omp::add),
  };
  Lesson lesson("the optimizer and the memory wall");
  // 12 bytes an element, so this is three times the cache. A server's can be hundreds of MB.
  lesson.n = std::clamp<uint64_t>(largest_cache_bytes() / 4 / 1'000'000, 20, 100) * 1'000'000;
  for (Row row : builds)
    lesson.rows.push_back(
        row.yours().in_table("add in the cache").at_size(kFitsInCache).not_emulated());
  for (Row row : builds)
    lesson.rows.push_back(row.id == builds.back().id ? row.yours() : row.yours().no_large_check());
  lesson.rows.back()
      .goal({"write a loop that the compiler can vectorize", is_vectorized, "void add"})
      .goal(all_threads_share_the_work().at("void add"));
  lesson.conclusions = {compare("o3-native", "o0"), compare("o3-native-openmp", "o3-native")};
  return lesson.run(argc, argv);
}
