#include "sprite/page_files.hpp"

#include <asset/core/codes.hpp>
#include <asset/image/codes.hpp>
#include <asset/sprite/codes.hpp>

#include "core/inflate.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "image/png.hpp"

namespace asset {
namespace {

[[gnu::cold]] Error page_fault(const Code& code, const StatedImage& stated, const PageFile& file,
                               std::string cause, const char* remedy) {
  return {code, {to_utf8(stated.path_of(file))}, std::move(cause), remedy};
}

Result<void> check_page_crc32(const StatedImage& stated, const PageFile& file,
                              std::uint32_t found) {
  if (found == file.crc32) return {};
  return page_fault(
      codes::checksum_mismatch, stated, file,
      concat(is_png(file) ? "the page's pixels have" : "the file has", " the crc32 ", found,
             ", but ", to_utf8(stated.manifest.filename()), " states ", file.crc32.value_or(0)),
      "pack the atlas again, or turn checksums off if the change is meant");
}

Result<Image> decode_page_file(const StatedImage& stated, const PageFile& file,
                               const LoadOptions& options) {
  ASSET_TRY(const Bytes bytes, read_file(stated.path_of(file), options));
  auto image = is_png(file) ? decode_png(bytes) : options.decode_page(bytes);
  if (!image) return image.error().in_file(to_utf8(stated.path_of(file)));
  ASSET_CHECK(check_page_file(stated, file, bytes, image->size(), options));
  if (is_png(file) && options.verify_checksums && file.crc32)
    ASSET_CHECK(check_page_crc32(stated, file, pixel_crc32(*image)));
  return image;
}

}  // namespace

std::filesystem::path StatedImage::path_of(const PageFile& file) const {
  return manifest.parent_path() / path_from_utf8(file.image);
}

Result<Bytes> read_file(const std::filesystem::path& path, const LoadOptions& options) {
  return options.files != nullptr ? options.files->read(path) : DiskFileReader().read(path);
}

bool is_decodable(const PageFile& file, const LoadOptions& options) {
  return is_png(file) ||
         (options.decode_page != nullptr && (file.format == "webp" || file.format == "jpg"));
}

Result<void> check_page_file(const StatedImage& stated, const PageFile& file,
                             std::span<const std::byte> bytes, Size found,
                             const LoadOptions& options) {
  if (found != stated.size) {
    return page_fault(codes::page_size_mismatch, stated, file,
                      concat("the page is ", found, " px, but ",
                             to_utf8(stated.manifest.filename()), " states ", stated.size),
                      "");
  }
  if (is_png(file) || !options.verify_checksums || !file.crc32) return {};
  return check_page_crc32(stated, file, crc32_of(bytes));
}

Result<Image> read_page_image(const StatedImage& stated, const LoadOptions& options) {
  for (const PageFile& file : stated.files) {
    if (is_decodable(file, options)) return decode_page_file(stated, file, options);
  }
  const PageFile& first = stated.files.front();
  if (options.decode_page != nullptr) return decode_page_file(stated, first, options);
  return page_fault(
      codes::decoder_missing, stated, first,
      concat("no backend or decoder here takes ", first.format, ", and the page has no PNG"),
      "add png to --format; or set LoadOptions::decode_page for WebP and JPEG, and "
      "call load_sprites with a GPU's backend for KTX2");
}

}  // namespace asset
