#include "cli/build_files.hpp"

#include <algorithm>

#include "core/limits.hpp"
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

// A list of prerequisites on lines of their own, and no recipe.
bool is_depfile(const fs::path& path) {
  const std::string text = head_of(path, limits::file_bytes);
  const std::string_view first_line = std::string_view(text).substr(0, text.find('\n'));
  return first_line.ends_with(": \\") && text.find('\t') == std::string::npos;
}

// It is written after the outputs, so a refusal would come too late then.
Result<void> check_depfile_is_free(const fs::path& depfile) {
  if (!is_there(depfile) || is_depfile(depfile)) return {};
  Ownership ownership(depfile.parent_path());
  ownership.load_records_for(depfile);
  if (ownership.other_owner_of(depfile) || ownership.provenance_of(depfile) != Provenance::foreign)
    return {};
  return Error(codes::foreign_file, {to_utf8(depfile)}, "--depfile would replace this file");
}

}  // namespace

Result<void> check_build_flags(const Arguments& arguments) {
  if (arguments.has("--depfile") && !arguments.has("--force"))
    ASSET_CHECK(check_depfile_is_free(simple_path(arguments.path("--depfile"))));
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
    OutputSet output(depfile, job);
    if (is_depfile(depfile)) output.presume(depfile, Provenance::unchanged);
    ASSET_CHECK(output.add(depfile, bytes_of(rule)));
    ASSET_CHECK(output.commit());
  }
  if (arguments.has("--stamp")) return touch(arguments.path("--stamp"), job);
  return {};
}

}  // namespace asset::cli
