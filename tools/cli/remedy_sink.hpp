#pragma once

#include "cli/tool.hpp"

namespace asset::cli {

/// Forwards diagnostics, and adds the remedies that only a command knows: its flags, and the tool
/// that builds its input.
class RemedySink final : public LogSink {
 public:
  RemedySink(const Command& command, const Arguments& arguments, LogSink& sink)
      : command_(command), arguments_(arguments), sink_(sink) {}

  void write(Diagnostic diagnostic) override;

 private:
  void name_flag(Diagnostic& diagnostic) const;
  [[nodiscard]] bool should_be_built(const std::string& file) const;

  const Command& command_;
  const Arguments& arguments_;
  LogSink& sink_;
  bool has_named_source_ = false;
};

}  // namespace asset::cli
