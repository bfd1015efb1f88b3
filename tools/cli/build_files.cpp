#include "cli/build_files.hpp"

#include <algorithm>

#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/output/depfile.hpp"
#include "pipeline/base/output/output_set.hpp"

namespace asset::cli {
namespace {

namespace fs = std::filesystem;

// An existing stamp keeps its bytes, in case the user named a file that matters.
Result<void> touch(const fs::path& stamp, Job& job) {
  if (!is_there(stamp)) ASSET_CHECK(write_output(stamp, {}, job));
  if (const auto failure = system::touch(stamp)) return write_refusal(stamp, "touch it", failure);
  return {};
}

// How many pages there will be is not known when a rule is written. As prerequisites of the stamp
// they make it stale when they go; one that the rule also names as an output would form a cycle.
std::set<std::string> dependencies_of(const Arguments& arguments, const Job& job) {
  std::set<std::string> paths = job.inputs.dependencies();
  if (!arguments.has("--remake-missing")) return paths;
  const auto declared = arguments.all("--declared");
  for (const fs::path& output : job.outputs) {
    const auto is_it = [&](const std::string& name) {
      return is_same_file(path_from_utf8(name), output);
    };
    if (std::none_of(declared.begin(), declared.end(), is_it)) paths.insert(to_utf8(output));
  }
  return paths;
}

}  // namespace

Result<void> check_build_flags(const Arguments& arguments) {
  if (arguments.has("--remake-missing") &&
      !(arguments.has("--depfile") && arguments.has("--stamp")))
    return Error(codes::usage, {}, "--remake-missing needs --depfile and --stamp", "add them");
  return {};
}

Result<void> write_build_files(const Arguments& arguments, const Outcome& outcome, Job& job) {
  if (arguments.has("--depfile")) {
    const std::string target = arguments.text("--stamp", to_utf8(outcome.main_output));
    if (target.empty()) {
      return Error(codes::usage, {}, "--depfile needs a target, and this command writes no file",
                   "add --stamp");
    }
    const fs::path depfile = arguments.path("--depfile");
    for (const fs::path& output : job.outputs) {
      if (!is_same_file(depfile, output)) continue;
      return Error(codes::usage, {}, "--depfile names the output " + to_utf8(output),
                   "give it a name of its own");
    }
    ASSET_TRY(const std::string rule,
              format_depfile(target, dependencies_of(arguments, job), depfile));
    ASSET_CHECK(write_output(depfile, bytes_of(rule), job));
  }
  if (arguments.has("--stamp")) return touch(arguments.path("--stamp"), job);
  return {};
}

}  // namespace asset::cli
