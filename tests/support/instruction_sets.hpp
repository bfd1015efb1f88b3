#pragma once

#include <hwy/targets.h>

#include "support/catch.hpp"

namespace asset::test {

/// Runs `work` once for each instruction set that was compiled in and that this machine has.
template <class Work>
void for_each_instruction_set(Work work) {
  struct Restore {
    ~Restore() { hwy::SetSupportedTargetsForTest(0); }
  } const restore;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    INFO(hwy::TargetName(target));
    work();
  }
}

}  // namespace asset::test
