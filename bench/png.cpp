// The PNG code of our own, each part against the library that could replace it.

#include "image/png.hpp"
#include <algorithm>

#define ZLIB_CONST
#include <zlib.h>

#include "bench/generated_art.hpp"
#include "bench/race.hpp"
#include "bench/rows.hpp"
#include "core/inflate.hpp"
#include "core/try.hpp"
#include "pipeline/picture/deflate/deflate.hpp"
#include "pipeline/picture/deflate/pixel_deflate.hpp"
#include "pipeline/picture/png/png_encode.hpp"

namespace asset::bench {
namespace {

Result<Bytes> input_png(const cli::Arguments& arguments, Job& job) {
  if (arguments.has("INPUT")) return job.inputs.read(arguments.path("INPUT"));
  return encode_png(painted_sprite({1024, 1024}, 1), Effort::normal, job.workers);
}

Result<cli::Outcome> run_png_decode(const cli::Arguments& arguments, Job& job) {
  ASSET_TRY(const Bytes file, input_png(arguments, job));
  Image ours, theirs;
  const auto into = [&](Image& image, auto decode) {
    return [&file, &image, decode]() -> Result<void> {
      ASSET_TRY(image, decode(file));
      return {};
    };
  };
  ASSET_TRY(const Times times,
            race(arguments, into(ours, decode_png), into(theirs, decode_png_with_libpng)));
  if (ours != theirs) return wrong_result("libpng decodes other pixels");
  return outcome_of(times, "libpng");
}

using StripCompressor = Bytes (*)(const FilteredRows& strip);

// Both sides get the filtered rows of the picture, in strips as the encoder cuts them.
Result<cli::Outcome> race_strips(const cli::Arguments& arguments, Job& job, StripCompressor ours,
                                 std::string_view peer_name, StripCompressor peer) {
  ASSET_TRY(const Bytes file, input_png(arguments, job));
  ASSET_TRY(const Image image, decode_png(file));
  const std::size_t row_bytes = 4 * static_cast<std::size_t>(image.width()) + 1;
  std::vector<std::uint8_t> rows(row_bytes * image.height());
  if (!inflate_zlib(compress_png_rows(image, Effort::normal, job.workers),
                    std::as_writable_bytes(std::span(rows))))
    return wrong_result("the encoder's rows do not inflate");
  const std::size_t strip_bytes = row_bytes * 128 * std::max(1, 2048 / image.width());
  const auto strip_at = [&](std::size_t at) {
    return std::span(rows).subspan(at, std::min(strip_bytes, rows.size() - at));
  };
  std::vector<Bytes> results[2];
  const auto side = [&](int index, StripCompressor compress) {
    return [&, index, compress]() -> Result<void> {
      results[index].clear();
      for (std::size_t at = 0; at < rows.size(); at += strip_bytes)
        results[index].push_back(compress({strip_at(at), row_bytes, 4}));
      return {};
    };
  };
  ASSET_TRY(const Times times, race(arguments, side(0, ours), side(1, peer)));
  std::size_t sizes[2]{};
  std::vector<std::uint8_t> back(strip_bytes);
  for (const int index : {0, 1}) {
    for (std::size_t at = 0; const Bytes& stream : results[index]) {
      z_stream state{.next_in = reinterpret_cast<const Bytef*>(stream.data()),
                     .avail_in = static_cast<uInt>(stream.size()),
                     .next_out = back.data(),
                     .avail_out = static_cast<uInt>(back.size())};
      inflateInit2(&state, -15);
      inflate(&state, Z_SYNC_FLUSH);
      inflateEnd(&state);
      if (!std::ranges::equal(std::span(back).first(state.total_out), strip_at(at)))
        return wrong_result("a strip does not inflate to its rows");
      at += strip_bytes;
      sizes[index] += stream.size();
    }
  }
  cli::Outcome outcome = outcome_of(times, peer_name);
  outcome.json.add("ourBytes", sizes[0]).add("peerBytes", sizes[1]);
  return outcome;
}

Result<cli::Outcome> run_deflate_pixels(const cli::Arguments& arguments, Job& job) {
  return race_strips(
      arguments, job, [](const FilteredRows& strip) { return deflate_pixels(strip, 6, false); },
      "libdeflate's level 5",
      [](const FilteredRows& strip) { return deflate_raw(std::as_bytes(strip.bytes), 5); });
}

// zlib can leave a stream open by itself, which libdeflate cannot.
Bytes open_stream_of_zlib(const FilteredRows& strip) {
  Bytes stream(compressBound(static_cast<uLong>(strip.bytes.size())) + 16);
  z_stream state{.next_in = strip.bytes.data(),
                 .avail_in = static_cast<uInt>(strip.bytes.size()),
                 .next_out = reinterpret_cast<Bytef*>(stream.data()),
                 .avail_out = static_cast<uInt>(stream.size())};
  deflateInit2(&state, 9, Z_DEFLATED, -15, 9, Z_DEFAULT_STRATEGY);
  deflate(&state, Z_SYNC_FLUSH);
  stream.resize(state.total_out);
  deflateEnd(&state);
  return stream;
}

Result<cli::Outcome> run_deflate_join(const cli::Arguments& arguments, Job& job) {
  const auto ours = [](const FilteredRows& strip) {
    Bytes stream = deflate_raw(std::as_bytes(strip.bytes), 10);
    keep_deflate_open(stream);
    return stream;
  };
  return race_strips(arguments, job, ours, "zlib's level 9", open_stream_of_zlib);
}

}  // namespace

cli::Command png_decode_row() {
  return row("png-decode", "A PNG to pixels, against libpng", "A PNG", run_png_decode);
}

cli::Command deflate_pixels_row() {
  return row("deflate-pixels", "A page's rows at the normal effort, against libdeflate", "A PNG",
             run_deflate_pixels);
}

cli::Command deflate_join_row() {
  return row("deflate-join", "A page's rows at the best effort, against zlib", "A PNG",
             run_deflate_join);
}

}  // namespace asset::bench
