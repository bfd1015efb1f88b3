#include <astcenc.h>
#include <fmt/format.h>
#include <hwy/targets.h>

#include <cmath>
#include <memory>

#include "bench/generated_art.hpp"
#include "bench/race.hpp"
#include "bench/rows.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "image/png.hpp"
#include "pipeline/picture/blocks/bc7_decode.hpp"
#include "pipeline/picture/blocks/block_encode.hpp"

namespace asset::bench {
namespace {

/// astcenc's `-fast` with blocks of 4 x 4. It builds its tables outside the race.
class AstcPeer {
 public:
  AstcPeer() {
    astcenc_config config{};
    astcenc_context* context = nullptr;
    if (astcenc_config_init(ASTCENC_PRF_LDR, 4, 4, 1, ASTCENC_PRE_FAST, 0, &config) ==
        ASTCENC_SUCCESS) {
      astcenc_context_alloc(&config, 1, &context);
    }
    context_.reset(context);
  }

  Result<void> encode(Image& image, Bytes& blocks) const {
    return with_view(image, [&](astcenc_image& view) {
      astcenc_compress_reset(context_.get());
      return astcenc_compress_image(context_.get(), &view, &swizzle, bytes_of(blocks),
                                    blocks.size(), 0);
    });
  }

  Result<void> decode(Bytes& blocks, Image& image) const {
    return with_view(image, [&](astcenc_image& view) {
      return astcenc_decompress_image(context_.get(), bytes_of(blocks), blocks.size(), &view,
                                      &swizzle, 0);
    });
  }

 private:
  static constexpr astcenc_swizzle swizzle{ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B,
                                           ASTCENC_SWZ_A};

  static std::uint8_t* bytes_of(Bytes& blocks) {
    return reinterpret_cast<std::uint8_t*>(blocks.data());
  }

  template <class Call>
  Result<void> with_view(Image& image, Call call) const {
    void* slice = image.pixels().data();
    astcenc_image view{static_cast<unsigned>(image.width()), static_cast<unsigned>(image.height()),
                       1, ASTCENC_TYPE_U8, &slice};
    if (!context_ || call(view) != ASTCENC_SUCCESS) return wrong_result("astcenc failed");
    return {};
  }

  std::unique_ptr<astcenc_context, void (*)(astcenc_context*)> context_{nullptr,
                                                                        astcenc_context_free};
};

/// Premultiplied, and cut to whole blocks.
Result<Image> input_page(const cli::Arguments& arguments, Job& job) {
  Image image;
  if (arguments.has("INPUT")) {
    ASSET_TRY(const Bytes file, job.inputs.read(arguments.path("INPUT")));
    ASSET_TRY(image, decode_png(file));
  } else {
    image = painted_sprite({512, 512}, 1);
  }
  if (image.width() < 4 || image.height() < 4)
    return wrong_result("the picture has no whole block");
  premultiply(image.pixels());
  return crop(image, {0, 0, image.width() / 4 * 4, image.height() / 4 * 4});
}

double rgba_psnr(const Image& source, const Image& got) {
  const auto a = std::as_bytes(source.pixels());
  const auto b = std::as_bytes(got.pixels());
  double error = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const int gap = std::to_integer<int>(a[i]) - std::to_integer<int>(b[i]);
    error += gap * gap;
  }
  return 10 * std::log10(255.0 * 255 * static_cast<double>(a.size()) / std::max(error, 1.0));
}

template <Effort Level>
Result<cli::Outcome> run_bc7(const cli::Arguments& arguments, Job& job) {
  // Highway gives the better of two targets the lower bit.
  if (arguments.has("--no-avx512")) hwy::DisableTargets(HWY_AVX2 - 1);
  ASSET_TRY(Image page, input_page(arguments, job));
  Bytes our_blocks(page.pixels().size());
  Bytes peer_blocks(our_blocks.size());
  const AstcPeer peer;
  const auto ours = [&]() -> Result<void> {
    encode_bc7(page.pixels(), page.size(), BlockAlpha::premultiplied, Level, our_blocks);
    return {};
  };
  ASSET_TRY(const Times times,
            race(arguments, ours, [&] { return peer.encode(page, peer_blocks); }));

  Image peer_page(page.size());
  ASSET_CHECK(peer.decode(peer_blocks, peer_page));
  const double our_psnr = rgba_psnr(page, decode_bc7(our_blocks, page.size()));
  const double peer_psnr = rgba_psnr(page, peer_page);
  const double speed = static_cast<double>(page.pixels().size()) / 1e6 / times.ours_s;
  cli::Outcome outcome = outcome_of(times, "astcenc's -fast at 4x4");
  outcome.summary +=
      fmt::format("; {:.1f} Mpx/s; {:.2f} dB against {:.2f} dB", speed, our_psnr, peer_psnr);
  outcome.json.add("ourPsnr", our_psnr).add("peerPsnr", peer_psnr);
  return outcome;
}

template <Effort Level>
cli::Command bc7_row_at(std::string name, std::string_view effort) {
  cli::Command command =
      row(std::move(name), concat("A page to BC7 at the ", effort, " effort, against astcenc"),
          "A PNG", run_bc7<Level>);
  command.flags.push_back({"--no-avx512", "", "Runs as on a processor without AVX-512"});
  return command;
}

}  // namespace

cli::Command bc7_row() { return bc7_row_at<Effort::normal>("bc7", "normal"); }
cli::Command bc7_fast_row() { return bc7_row_at<Effort::fast>("bc7-fast", "least"); }
cli::Command bc7_best_row() { return bc7_row_at<Effort::best>("bc7-best", "best"); }

}  // namespace asset::bench
