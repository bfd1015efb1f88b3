#pragma once

#include "pipeline/base/job/job.hpp"

namespace asset {

/// A job that repeats the work of `first` at another scale, and so reports only errors.
class RepeatedJob final : private LogSink {
 public:
  explicit RepeatedJob(Job& first)
      : job(*this, first.progress, {first.workers.threads(), false, first.force}),
        log_(first.log) {}

  Job job;

 private:
  void write(Diagnostic diagnostic) override {
    if (diagnostic.severity == Severity::error) log_.write(std::move(diagnostic));
  }

  LogSink& log_;
};

}  // namespace asset
