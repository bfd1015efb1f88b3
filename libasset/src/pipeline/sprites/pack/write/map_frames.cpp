#include "pipeline/sprites/pack/write/map_frames.hpp"

#include <set>

#include "core/json.hpp"
#include "core/text.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"
#include "pipeline/sprites/pack/write/manifest_writer.hpp"

namespace asset {

void report_dropped_map_frames(const Manifest& replacement, const std::filesystem::path& manifest,
                               Job& job) {
  if (job.force || !read_manifest_notes(manifest).shared_by_maps) return;
  const Result<Bytes> bytes = Disk().read(manifest);
  const auto document = bytes ? parse_json(*bytes, {}, JsonSyntax::strict) : bytes.error();
  if (!document) return;
  DiagnosticList ignored;
  const JsonValue root(*document, ignored);
  std::set<std::string_view> dropped;
  for (const JsonValue frame : root["frames"].members()) dropped.insert(frame.key());
  for (const Frame& frame : replacement.frames) dropped.erase(frame.name);
  if (dropped.empty()) return;
  job.log.warning(codes::map_frames_dropped, {to_utf8(manifest)},
                  concat("isobake has added tiles to this atlas, and packing it drops ",
                         count_of(std::ssize(dropped), "frame"), " that maps may need, such as ",
                         in_quotes(*dropped.begin())));
}

}  // namespace asset
