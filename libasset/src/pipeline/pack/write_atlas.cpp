#include "pipeline/pack/write_atlas.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/job/codes.hpp"
#include "pipeline/pack/manifest_writer.hpp"

namespace asset {
namespace {

namespace fs = std::filesystem;

std::string atlas_name(const fs::path& output) {
  std::string name = to_utf8(output.filename());
  if (name.ends_with(manifest_suffix)) name.resize(name.size() - manifest_suffix.size());
  return name;
}

}  // namespace

Result<fs::path> manifest_path_for(const fs::path& output) {
  const std::string name = atlas_name(output);
  if (name == "." || !stays_in_folder(name) || !is_utf8(name)) {
    return Error(
        codes::usage, {},
        concat("the output ", in_quotes(to_utf8(output)), " does not end in a name for the atlas"),
        "write it as DIR/NAME, as in -o build/hero");
  }
  return output.parent_path() / path_from_utf8(concat(name, manifest_suffix));
}

Result<std::int64_t> add_atlas(PackedAtlas& atlas, const fs::path& manifest, Effort effort,
                               OutputSet& outputs, Job& job) {
  const std::vector<EncodedPng> files = encode_pngs(atlas.pages, effort, job);
  const std::string name = atlas_name(manifest);
  std::int64_t page_bytes = 0;
  for (std::size_t i = 0; i < files.size(); ++i) {
    Page& page = atlas.manifest.pages[i];
    page.image = concat(name, '-', i, ".png");
    page.crc32 = files[i].pixel_crc32;
    page_bytes += std::ssize(files[i].bytes);
    ASSET_CHECK(outputs.add(manifest.parent_path() / path_from_utf8(page.image), files[i].bytes));
  }
  // A manifest that was copied or edited may name files that were never this atlas's.
  for (const fs::path& previous : files_named_by(manifest)) {
    const std::string stem = to_utf8(previous.stem());
    if (stem.starts_with(name + '-') && parse_number<unsigned>(stem.substr(name.size() + 1)))
      outputs.remove_if_stale(previous);
  }
  ASSET_CHECK(outputs.add(manifest, bytes_of(format_manifest(atlas.manifest))));
  return page_bytes;
}

std::vector<fs::path> files_named_by(const fs::path& manifest) {
  const Result<Bytes> bytes = DiskFileReader().read(manifest);
  if (!bytes) return {};
  const Result<JsonDocument> document = parse_json(*bytes, {}, JsonSyntax::strict);
  if (!document) return {};
  DiagnosticList ignored;
  const JsonValue root(*document, ignored);
  if (root["format"].string() != "libasset.atlas") return {};
  std::vector<fs::path> files;
  for (const JsonValue page : root["pages"].items()) {
    const fs::path name = path_from_utf8(page["image"].string().value_or(""));
    if (!name.empty() && name == name.filename()) files.push_back(manifest.parent_path() / name);
  }
  return files;
}

}  // namespace asset
