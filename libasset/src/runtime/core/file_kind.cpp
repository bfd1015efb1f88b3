#include "core/file_kind.hpp"

#include <asset/core/codes.hpp>

#include "core/text.hpp"

namespace asset {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::size_t offset;
  std::string_view magic;
  std::string_view kind;
};

constexpr std::string_view lfs_magic = "version https://git-lfs.";

constexpr Signature signatures[] = {
    {0, "\x89PNG", "a PNG image"},
    {0, "\xFF\xD8\xFF", "a JPEG image"},
    {0, "GIF8", "a GIF image"},
    {0, "8BPS", "a Photoshop document"},
    {8, "WEBP", "a WebP image"},
    {4, "ftypavif", "an AVIF image"},
    {4, "ftyphei", "a HEIC image"},
    {0, "II*\0"sv, "a TIFF image"},
    {0, "MM\0*"sv, "a TIFF image"},
    {0, "\xFF\x0A", "a JPEG XL image"},
    {0, "qoif", "a QOI image"},
    {0, "DDS ", "a DDS texture"},
    {0, "\xABKTX", "a KTX texture"},
    {0, "gimp xcf", "a GIMP document"},
    {4, "\xE0\xA5", "an Aseprite document"},
    {0, "\0\5\x16\7"sv, "a macOS resource fork"},
    {0, "TIS V1", "a TIS tileset"},
    {0, "TISC", "a compressed TISC tileset, which no game reads"},
    {0, "TBC V1", "a TBC tileset, which tisconv unpacks"},
    {0, "TIZ0", "a TIZ tileset, which tisconv unpacks"},
    {0, "WED V1", "a WED layout"},
    {0, "MOS V", "a MOS picture"},
    {0, "MOSCV1", "a MOS picture"},
    {0, "MBC V1", "an MBC picture, which tisconv unpacks"},
    {0, "MOZ0", "a MOZ picture, which tisconv unpacks"},
    {0, "PLT V1", "a PLT paper doll, which gets its colours in the game"},
    {0, "BAM V", "a BAM animation"},
    {0, "BAMCV1", "a BAM animation"},
    {0, "PVR\3", "an uncompressed PVR texture"},
    {0, "wOF", "a WOFF font, which must be unpacked to TrueType"},
    {0, "%PDF", "a PDF document"},
    {0, "PK\3\4", "a ZIP archive (as Krita and OpenRaster files are)"},
    {0, "\x1F\x8B", "a gzip archive"},
    {0, "<svg", "an SVG drawing"},
    {0, "<?xml", "an XML document"},
    {0, "<!DOCTYPE html", "a web page"},
    {0, "<!doctype html", "a web page"},
    {0, "<html", "a web page"},
};

std::string_view known_kind(std::string_view content) {
  for (const Signature& signature : signatures) {
    if (content.size() > signature.offset &&
        content.substr(signature.offset).starts_with(signature.magic)) {
      return signature.kind;
    }
  }
  return {};
}

}  // namespace

[[gnu::cold]] Error wrong_kind_error(std::span<const std::byte> bytes, std::string_view wanted) {
  const std::string_view content = as_text(bytes);
  if (content.empty()) return {codes::file_empty, {}, "the file is empty"};
  if (content.starts_with(lfs_magic)) {
    return {codes::lfs_pointer, {}, concat("this is a Git LFS pointer, not ", wanted)};
  }
  if (const std::string_view kind = known_kind(content); !kind.empty()) {
    return {codes::wrong_kind,
            {},
            concat("this is ", kind, ", not ", wanted),
            "convert it, or check that this is the file that you meant"};
  }
  return {codes::wrong_kind,
          {},
          concat("this is not ", wanted, ": it starts with ",
                 in_quotes(printable(content.substr(0, 12))))};
}

bool is_known_kind(std::span<const std::byte> bytes) {
  const std::string_view content = as_text(bytes);
  return content.empty() || content.starts_with(lfs_magic) || !known_kind(content).empty();
}

}  // namespace asset
