// asset_replay SEEDS FINDINGS: runs every target without libFuzzer.

#include <algorithm>
#include <cstdio>

#include "core/text.hpp"
#include "fuzz/targets.hpp"

namespace asset::fuzz {
namespace {

namespace fs = std::filesystem;

class Replay {
 public:
  explicit Replay(const fs::path& seeds) : surroundings_(seeds) {}

  void run_seeds(const Target& target, const fs::path& folder) {
    const std::vector<fs::path> seeds = files_in(folder);
    check(!seeds.empty(), concat(target.name, " has no seed"));
    for (const fs::path& path : seeds) {
      const Bytes seed = announced(path);
      const Verdict whole = run(target, seed);
      check(whole.complaint.empty(), "a seed is not sound: " + whole.complaint);
      if (path.extension() == ".bin") run_truncations(target, seed, whole);
    }
  }

  void run_findings(const Target& target, const fs::path& folder) {
    for (const fs::path& path : files_in(folder)) run(target, announced(path));
  }

  [[nodiscard]] int finish() const {
    std::printf("%d inputs, %d failures\n", inputs_, failures_);
    return failures_ == 0 ? 0 : 1;
  }

 private:
  static std::vector<fs::path> files_in(const fs::path& folder) {
    std::vector<fs::path> paths;
    for (const std::string& name : DiskFileReader().list(folder)) paths.push_back(folder / name);
    std::sort(paths.begin(), paths.end());
    return paths;
  }

  // So that a crash follows the name of its file.
  static Bytes announced(const fs::path& path) {
    std::puts(to_utf8(path).c_str());
    std::fflush(stdout);
    return *DiskFileReader().read(path);
  }

  // A cut passes in silence only where nothing is lost by it.
  void run_truncations(const Target& target, Bytes file, const Verdict& whole) {
    while (!file.empty()) {
      file.pop_back();
      const Verdict cut = run(target, file);
      check(!cut.complaint.empty() || cut.digest == whole.digest,
            concat("its first ", file.size(), " bytes are read as something else"));
    }
  }

  Verdict run(const Target& target, const Bytes& input) {
    ++inputs_;
    return try_input(target, surroundings_, input);
  }

  void check(bool holds, const std::string& otherwise) {
    if (holds) return;
    ++failures_;
    std::printf("  FAILED: %s\n", otherwise.c_str());
  }

  Surroundings surroundings_;
  int inputs_ = 0;
  int failures_ = 0;
};

}  // namespace
}  // namespace asset::fuzz

int main(int argc, char** argv) {
  using namespace asset::fuzz;
  expect(argc == 3, "usage: asset_replay SEEDS FINDINGS");
  const std::filesystem::path seeds = argv[1];
  const std::filesystem::path findings = argv[2];
  Replay replay(seeds);
  for (const Target& target : targets()) {
    replay.run_seeds(target, seeds / target.name);
    replay.run_findings(target, findings / target.name);
  }
  return replay.finish();
}
