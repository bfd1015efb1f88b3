#pragma once

#include "pipeline/base/job/job.hpp"

namespace asset {

/// For work that `first` also does, at another scale: only errors are news.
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
