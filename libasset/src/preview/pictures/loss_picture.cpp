#include "preview/pictures/loss_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <asset/core/codes.hpp>
#include <cmath>

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/picture/decode/page_image.hpp"
#include "pipeline/picture/texture/loss.hpp"
#include "preview/pictures/atlas_picture.hpp"

namespace asset::view {
namespace {

constexpr int red_at_error = 16;  // Twice that is yellow.
constexpr std::size_t listed_frames = 5;

struct FrameLoss {
  std::string_view name;
  double psnr_db;
};

Result<Image> read_premultiplied(const Atlas& atlas, const Page& page, std::string_view format,
                                 const std::filesystem::path& manifest,
                                 const LoadOptions& options) {
  const auto file = std::ranges::find(page.files, format, &PageFile::format);
  if (file == page.files.end()) {
    return Error(codes::wrong_kind, {to_utf8(manifest)},
                 concat("the atlas has no ", printable(format), " pages to compare"),
                 "pack it with both formats, as in --format bc7,png");
  }
  ASSET_TRY(Image image, read_best_image({{&*file, 1}, page.size, manifest}, options));
  if (!atlas.files_premultiplied()) premultiply(image.pixels());
  return image;
}

Rgba heat_of(Rgba original, Rgba copy) {
  const int error = std::max({std::abs(original.r - copy.r), std::abs(original.g - copy.g),
                              std::abs(original.b - copy.b), std::abs(original.a - copy.a)});
  const int grey = (original.r + original.g + original.b + original.a) / 12;
  const int red = std::min(error, red_at_error);
  const int yellow = std::min(error - red, red_at_error);
  const auto level = [&](int share) {
    return static_cast<std::uint8_t>((grey * (red_at_error - red) + 255 * share) / red_at_error);
  };
  return {level(red), level(yellow), level(0), 255};
}

/// The texels of a whole frame or of one piece, and the frame's id.
struct FrameTexels {
  std::size_t frame;
  Rect rect;
};

void measure_frames(std::span<const FrameTexels> parts, const Image& original, const Image& copy,
                    std::span<SquaredError> errors) {
  for (const auto& [frame, rect] : parts) {
    for (std::int32_t y = rect.y; y < rect.bottom(); ++y)
      errors[frame].add(original.row(y).subspan(rect.x, rect.width), copy.row(y).subspan(rect.x));
  }
}

void describe_loss(const SquaredError& total, std::vector<FrameLoss> losses, Rendering& rendering) {
  const auto rounded = [](double psnr_db) { return std::round(psnr_db * 100) / 100; };
  const auto psnr_db = total.psnr_db();
  rendering.summary += psnr_db ? fmt::format("; PSNR {:.1f} dB", *psnr_db) : "; no loss";
  if (psnr_db) rendering.facts.add("psnr", rounded(*psnr_db));
  std::ranges::stable_sort(losses, {}, &FrameLoss::psnr_db);
  std::vector<Json> worst;
  for (const FrameLoss& loss : std::span(losses).first(std::min(losses.size(), listed_frames))) {
    rendering.summary += fmt::format("{} {} {:.1f}", worst.empty() ? "; worst:" : ",",
                                     in_quotes(printable(loss.name)), loss.psnr_db);
    worst.push_back(JsonObject().add("frame", loss.name).add("psnr", rounded(loss.psnr_db)));
  }
  rendering.facts.add("worst", Json::list(worst));
}

}  // namespace

Result<Rendering> render_loss(const std::filesystem::path& manifest, std::string_view format,
                              const LoadOptions& options, const Output& output, Job& job) {
  ASSET_TRY(const Bytes text, read_file(manifest, options));
  ASSET_TRY(const Atlas atlas, parse_atlas(text, to_utf8(manifest)));
  const std::span frames = atlas.frames();
  std::vector<std::vector<FrameTexels>> texels_on(atlas.pages().size());
  for (std::size_t i = 0; i < frames.size(); ++i) {
    for (const FramePiece& piece : FramePieces(frames[i]))
      texels_on[piece.page].push_back({i, piece.rect});
  }
  std::vector<Image> heat_maps;
  SquaredError total;
  std::vector<SquaredError> errors(frames.size());
  for (const Page& page : atlas.pages()) {
    ASSET_TRY(Image original, read_premultiplied(atlas, page, "png", manifest, options));
    ASSET_TRY(const Image copy, read_premultiplied(atlas, page, format, manifest, options));
    total.add(original.pixels(), copy.pixels());
    measure_frames(texels_on[heat_maps.size()], original, copy, errors);
    std::ranges::transform(original.pixels(), copy.pixels(), original.pixels().begin(), heat_of);
    heat_maps.push_back(std::move(original));
  }
  std::vector<FrameLoss> losses;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (const auto psnr_db = errors[i].psnr_db()) losses.push_back({frames[i].name, *psnr_db});
  }
  ASSET_TRY(Rendering rendering, render_atlas({atlas, std::move(heat_maps)}, output, job));
  describe_loss(total, std::move(losses), rendering);
  return rendering;
}

}  // namespace asset::view
