#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/output/output_set.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace asset::test {
namespace {

namespace fs = std::filesystem;

struct OutputFixture {
  ScratchFolder folder;
  DiagnosticList log;
  Progress silent;
  Job job{log, silent};

  [[nodiscard]] std::string text_of(std::string_view name) const {
    return std::string(as_text(value_of(DiskFileReader().read(folder / name))));
  }
  [[nodiscard]] std::ptrdiff_t file_count() const {
    return std::distance(fs::directory_iterator(folder.path()), {});
  }
};

TEST_CASE_METHOD(OutputFixture, "outputs that are not committed leave no trace") {
  folder.write("a", "old");
  job.force = true;
  {
    OutputSet outputs(folder / "a", job);
    value_of(outputs.add(folder / "a", bytes_of("new")));
    value_of(outputs.add(folder / "b", bytes_of("new")));
    job.log.error(codes::usage, {}, "a late fault");
    CHECK_FALSE(outputs.commit().ok());
  }
  CHECK(text_of("a") == "old");
  CHECK(file_count() == 1);
}

TEST_CASE_METHOD(OutputFixture, "an input is replaced only by force") {
  folder.write("in/a", "old");
  value_of(job.inputs.read(folder / "in/a"));
  CHECK(code_of(write_output(folder / "in/../in/a", bytes_of("new"), job)) ==
        codes::would_overwrite_input);
  job.force = true;
  value_of(write_output(folder / "in/a", bytes_of("new"), job));
  CHECK(text_of("in/a") == "new");
}

}  // namespace
}  // namespace asset::test
