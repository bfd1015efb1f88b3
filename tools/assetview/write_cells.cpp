#include "assetview/write_cells.hpp"

#include <asset/core/codes.hpp>

#include "core/limits.hpp"
#include "core/try.hpp"

namespace asset::view {
namespace {

Result<Bytes> render_strip(std::span<const ShownFrame> frames, ClipCells& cells, Size size,
                           ImageFileFormat format, const Job& job) {
  for (std::size_t i = 0; i < frames.size(); ++i) cells.draw(frames[i].player, i);
  ASSET_TRY(const Image picture, cells.painter().take_picture(size));
  return encode_image_file(picture, format, job.workers);
}

Result<Bytes> render_film(std::span<const ShownFrame> frames, ClipCells& cells, Size size,
                          AnimationFormat format, std::uint32_t plays, Job& job) {
  if (std::ssize(frames) * size.area() > limits::image_pixels) {
    return Error(codes::over_limit, {},
                 concat("the animation would have ", frames.size(), " frames of ", size,
                        " px, but may have ", limits::image_pixels, " pixels in all"),
                 "lower --zoom, or draw fewer frames");
  }
  ASSET_TRY(const auto encoder, make_animation_encoder(format, size, job.workers));
  job.progress.begin("drawing", frames.size());
  for (const ShownFrame& frame : frames) {
    cells.draw(frame.player, 0);
    ASSET_TRY(Image picture, cells.painter().take_picture(size));
    encoder->add(std::move(picture), frame.duration_us);
    job.progress.step();
  }
  return encoder->finish(plays);
}

}  // namespace

Result<cli::Outcome> write_cells(const Output& output, ClipCells& cells,
                                 std::span<const ShownFrame> frames, std::uint32_t plays,
                                 std::string_view subject, Job& job) {
  const double columns = output.still ? static_cast<double>(frames.size()) : 1;
  const Result<Size> size = checked_picture_size(output.still.value_or(ImageFileFormat::png),
                                                 cells.width() * columns, cells.height());
  if (!size) return size.error().in_file(to_utf8(output.path));
  const Result<Bytes> file = output.still
                                 ? render_strip(frames, cells, *size, *output.still, job)
                                 : render_film(frames, cells, *size, *output.animation, plays, job);
  if (!file) return file.error().in_file(to_utf8(output.path));
  return write_view(
      output, *file,
      concat(count_of(std::ssize(frames), "frame"), " of ", subject, ", ", *size, " px"),
      JsonObject().add("size", *size).add("frames", frames.size()).add("anchor", cells.anchor()),
      job);
}

}  // namespace asset::view
