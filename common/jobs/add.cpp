#include "common/jobs/add.hpp"

#include <cstring>

namespace warpup {
namespace {

std::string describe_likeness(float a, float b, float got) {
  float before = 0;
  std::memset(&before, kPoison, sizeof before);
  if (got == a) return ", which is a[i] alone";
  if (got == b) return ", which is b[i] alone";
  if (got == a + a) return ", which is a[i] + a[i]";
  if (got == b + b) return ", which is b[i] + b[i]";
  const bool adds_to_output = got == before + (a + b) || got == before + a + b;
  return adds_to_output ? ", which is a[i] + b[i] plus what the output held before" : "";
}

auto describe_add() {
  Job<> job("add");
  // With these ranges, neither input is ever the sum, and nor is twice either of them.
  const auto a = job.input<float>("a", length, uniform(1, 2));
  const auto b = job.input<float>("b", length, uniform(4, 8));
  const auto sum = job.output<float>("sum", length);
  // One addition rounds the same way on every CPU and GPU, so there is no tolerance.
  job.expect(
      sum, kExact, [](size_t, const auto& x, const auto& y, size_t i) { return x[i] + y[i]; }, a,
      b);
  job.explain(sum, [a, b](const Case& inputs, uint64_t i, double got) {
    return describe_likeness(a.values(inputs)[i], b.values(inputs)[i], static_cast<float>(got));
  });
  return job.called_with(a, b, sum, length);
}

const auto& add_call() {
  static const auto call = describe_add();
  return call;
}

}  // namespace

std::shared_ptr<const DescribedJob> add_job() { return add_call().job; }

Row cpu_add(RowName name, const AddFunction& add) {
  return add_call().on_cpu(std::move(name), add);
}

Row gpu_add(RowName name, const AddFunction& add) {
  return add_call().on_gpu(std::move(name), add);
}

Row add_row(RowName name, const AddFunction& add, const Route& route) {
  return add_call().row(std::move(name), add, route);
}

Goal each_element_is_written_once() {
  return {"add each pair of elements once", [](const Evidence& run) {
            const uint64_t writes =
                (total(run, &LaunchCounts::bytes_written) + run.counters.host_bytes_written) /
                sizeof(float);
            // `sum[i] = a[i]; sum[i] += b[i];` is only long-winded, and a repeated loop writes
            // more.
            return Judgment{writes >= run.n && writes <= 2 * run.n,
                            cat(counted(writes, "write"), " for ", counted(run.n, "element"))};
          }};
}

}  // namespace warpup
