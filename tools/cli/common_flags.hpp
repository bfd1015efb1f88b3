#pragma once

#include <vector>

#include "cli/tool.hpp"

namespace asset::cli {

/// The flags that every command has.
inline const std::vector<Flag>& common_flags() {
  static const std::vector<Flag> flags{
      {"--json", "", "Print the result as JSON"},
      {"-q,--quiet", "", "Print no progress, warnings or summary"},
      {"-v,--verbose", "", "Print details, and every diagnostic"},
      {"-j,--jobs", "N", "Threads to use (default: all cores)"},
      {"--strict", "", "Fail on warnings"},
      {"--force", "", "Allow an output to replace an input, or a file that no run wrote"},
      {"--depfile", "FILE", "List the files read and the folders searched, in Make's syntax"},
      {"--stamp", "FILE", "Touch this file on success, and make it the depfile's target"},
      {"--remake-missing", "",
       "List the outputs in the depfile too, so that a deleted one is made again"},
      {"--declared", "FILE",
       "Leave out this output, which the build system knows; may be repeated"},
      {"--watch", "", "Run again whenever an input changes, until Ctrl-C"},
  };
  return flags;
}

inline std::string_view long_name(const Flag& flag) { return split(flag.names, ',').back(); }

}  // namespace asset::cli
