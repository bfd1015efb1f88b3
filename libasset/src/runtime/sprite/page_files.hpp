#pragma once

// Reads one image of a page. Errors name its file.

#include <asset/sprite/atlas.hpp>

namespace asset {

/// What a manifest states of one image.
struct StatedImage {
  std::span<const PageFile> files;
  Size size;
  const std::filesystem::path& manifest;

  [[nodiscard]] std::filesystem::path path_of(const PageFile& file) const;
};

/// Returns the files of the page and of its companions.
[[nodiscard]] inline std::vector<PageFile> all_files_of(const Page& page) {
  std::vector<PageFile> files = page.files;
  for (const CompanionImage& image : page.companions)
    files.insert(files.end(), image.files.begin(), image.files.end());
  return files;
}

[[nodiscard]] Result<StatedImage> find_companion(const Page& page, std::string_view name,
                                                 const std::filesystem::path& manifest);

/// Reads through `options.files`, or from the disk.
[[nodiscard]] Result<Bytes> read_file(const std::filesystem::path& path,
                                      const LoadOptions& options);

/// Whether it is `png` or `png8`, whose checksum is that of its pixels.
[[nodiscard]] inline bool is_png(const PageFile& file) { return file.format.starts_with("png"); }
/// Whether it is a PNG, or a WebP or JPEG for which `options` has a decoder.
[[nodiscard]] bool is_decodable(const PageFile& file, const LoadOptions& options);

/// Checks the size that the file was `found` to have, and its checksum unless it is a PNG.
[[nodiscard]] Result<void> check_page_file(const StatedImage& stated, const PageFile& file,
                                           std::span<const std::byte> bytes, Size found,
                                           const LoadOptions& options);

/// Returns the pixels of the first file that is decodable, as it holds them. If there is none, the
/// decoder of `options` gets the first file.
[[nodiscard]] Result<Image> read_page_image(const StatedImage& stated, const LoadOptions& options);

}  // namespace asset
