#include "pipeline/picture/decode/page_image.hpp"

#include <asset/core/codes.hpp>

#include "core/inflate.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/picture/decode/decode_image.hpp"
#include "sprite/page_checks.hpp"

namespace asset {

Result<Image> read_page_file(const Page& page, const std::filesystem::path& manifest,
                             const LoadOptions& options) {
  if (!is_web_page(page)) return read_page(page, manifest, options);
  const std::filesystem::path path = manifest.parent_path() / path_from_utf8(page.image);
  ASSET_TRY(const Bytes bytes,
            options.files != nullptr ? options.files->read(path) : Disk().read(path));
  Result<Image> image = decode_image(bytes);
  if (!image) return image.error().in_file(to_utf8(path));
  ASSET_CHECK(check_page_size(page, image->size(), manifest));
  if (options.verify_checksums && page.crc32 && crc32_of(bytes) != *page.crc32) {
    return Error(codes::checksum_mismatch, {to_utf8(path)},
                 concat("the file has the crc32 ", crc32_of(bytes), ", but ",
                        to_utf8(manifest.filename()), " states ", *page.crc32),
                 "pack the atlas again, or pass --no-verify if the change is meant");
  }
  return image;
}

}  // namespace asset
