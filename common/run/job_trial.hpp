// Runs a row of a described job on one case, and verifies its outputs.
#pragma once

#include "common/run/described_job.hpp"

namespace warpup {

class JobTrial : public Trial {
 public:
  JobTrial(const std::shared_ptr<const DescribedJob>& job, const Case& inputs, const Bind& bind,
           const Route& route);

  void poison() override;
  void run() override;
  Outcome verify() override;
  bool rewind() override;
  const Buffers& buffers() const { return work_; }

 private:
  struct Data;
  void copy(Part direction) const;
  template <class Choice>
  void do_parts(Choice is_chosen) const;
  Outcome verify_output(size_t index);

  std::shared_ptr<const DescribedJob> job_;
  std::shared_ptr<Data> data_;
  Buffers &home_, &work_;
  std::function<void()> code_;
  Part timed_;
};

}  // namespace warpup
