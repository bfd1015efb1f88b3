#pragma once

// Tells our own earlier outputs from files that would be lost for good.

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "pipeline/base/output/output_record.hpp"
#include "pipeline/base/system/system.hpp"

namespace asset {

/// A file that a manifest names.
struct ListedFile {
  std::filesystem::path path;
  std::optional<std::uint32_t> crc32{};  ///< Of its bytes or its pixels.
};

enum class Provenance : std::uint8_t {
  unchanged,   ///< An earlier run wrote this, so it can be made again.
  edited,      ///< An earlier run wrote it, and it has changed since.
  unverified,  ///< It is part of the previous result, but no checksum is known.
  foreign
};

/// Paths must have passed `simple_path`. The folders' records are the main evidence. Manifests add
/// to them, for outputs that were copied without the record or written before there was one.
class Ownership {
 public:
  explicit Ownership(std::filesystem::path root) : root_(std::move(root)) {}

  /// Makes `manifest` one that this run replaces. `listed` is what its present version names.
  void add_manifest(const std::filesystem::path& manifest, std::span<const ListedFile> listed);
  /// States what a file is if neither a record nor a manifest knows it.
  void presume(const std::filesystem::path& path, Provenance provenance) {
    presumed_[path] = provenance;
  }

  /// Loads the records that may know `path`. The queries below require it.
  void load_records_for(const std::filesystem::path& path);
  void forget_records() {
    records_.clear();
    records_by_id_.clear();
  }

  /// Whether a run is known to have written a file of this name.
  [[nodiscard]] bool knows(const std::filesystem::path& path) const;
  /// Reads the file. Thread-safe.
  [[nodiscard]] Provenance provenance_of(const std::filesystem::path& path) const;
  /// The same, whichever manifest the file belongs to.
  [[nodiscard]] Provenance compare_with_checksums(const std::filesystem::path& path) const;
  /// Whether it was written by `write_preview`, and not edited since. Reads the file if need be.
  [[nodiscard]] bool is_preview(const std::filesystem::path& path) const;
  /// The manifest to which `path` belongs, if that exists and this run does not replace it.
  [[nodiscard]] std::optional<std::filesystem::path> other_owner_of(
      const std::filesystem::path& path) const;
  /// The files that belong to the manifests which this run replaces.
  [[nodiscard]] std::set<std::filesystem::path> previous_files();

  /// `owner` is a manifest, or empty.
  void record(const std::filesystem::path& path, const Checksum& checksum,
              const std::filesystem::path& owner, bool is_preview);
  void forget(const std::filesystem::path& path);

  struct RecordFile {
    std::filesystem::path path;
    std::string text;  ///< Empty when the file is to go.
  };
  /// The records that `record` and `forget` have changed, without the files that no longer exist.
  [[nodiscard]] std::vector<RecordFile> changed_records() const;

 private:
  struct Folder {
    std::filesystem::path path;  // As it was first spelled.
    OutputRecord stored{};
    OutputRecord current{};
    std::set<std::string> written{};  // Keys of files that need not exist yet.
    bool is_foreign = false;          // A user's file has the record's name.
  };
  struct Entry {
    std::filesystem::path folder;
    const RecordedOutput* output;
  };

  Folder& load(const std::filesystem::path& folder);
  [[nodiscard]] std::filesystem::path record_folder(const std::filesystem::path& path,
                                                    const std::filesystem::path& owner) const;
  [[nodiscard]] std::vector<Entry> entries_of(const std::filesystem::path& path) const;

  std::filesystem::path root_;
  std::set<std::filesystem::path> manifests_;
  std::map<std::filesystem::path, std::optional<std::uint32_t>> listed_;
  std::map<std::filesystem::path, Provenance> presumed_;
  // One run may spell a folder in several ways, which share its record.
  std::map<std::filesystem::path, std::shared_ptr<Folder>> records_;
  std::map<system::FileId, std::shared_ptr<Folder>> records_by_id_;
};

}  // namespace asset
