#include "pipeline/picture/texture/astc.hpp"

#include <astcenc.h>

#include <asset/core/codes.hpp>
#include <memory>

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/picture/texture/codes.hpp"

namespace asset {
namespace {

using AstcContext = std::unique_ptr<astcenc_context, decltype(&astcenc_context_free)>;

constexpr astcenc_swizzle rgba_order{ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A};

Result<void> check_astcenc(astcenc_error status) {
  if (status == ASTCENC_SUCCESS) return {};
  return Error(status == ASTCENC_ERR_OUT_OF_MEM ? codes::out_of_memory : codes::astc_failed, {},
               concat("libastcenc reports ", astcenc_get_error_string(status)));
}

Result<AstcContext> make_astc_context(TextureFormat format, float quality, unsigned flags) {
  const auto side = static_cast<unsigned>(block_side(format));
  astcenc_config config{};
  ASSET_CHECK(
      check_astcenc(astcenc_config_init(ASTCENC_PRF_LDR, side, side, 1, quality, flags, &config)));
  astcenc_context* context = nullptr;
  ASSET_CHECK(check_astcenc(astcenc_context_alloc(&config, 1, &context)));
  return AstcContext(context, astcenc_context_free);
}

astcenc_image astc_image(Size size, void** slice) {
  return {static_cast<unsigned>(size.width), static_cast<unsigned>(size.height), 1, ASTCENC_TYPE_U8,
          slice};
}

}  // namespace

Result<void> check_astc_is_built() { return {}; }

Result<void> encode_astc(std::span<const Rgba> pixels, Size size, TextureFormat format,
                         bool premultiplied, Effort effort, std::span<std::byte> blocks) {
  const float quality = effort == Effort::fast     ? ASTCENC_PRE_FASTEST
                        : effort == Effort::normal ? ASTCENC_PRE_MEDIUM
                                                   : ASTCENC_PRE_THOROUGH;
  // The first flag builds only the tables that encoding needs.
  const unsigned flags =
      ASTCENC_FLG_SELF_DECOMPRESS_ONLY | (premultiplied ? 0 : ASTCENC_FLG_USE_ALPHA_WEIGHT);
  ASSET_TRY(const AstcContext context, make_astc_context(format, quality, flags));
  void* slice = const_cast<Rgba*>(pixels.data());  // It is only read.
  astcenc_image image = astc_image(size, &slice);
  return check_astcenc(astcenc_compress_image(context.get(), &image, &rgba_order,
                                              reinterpret_cast<std::uint8_t*>(blocks.data()),
                                              blocks.size(), 0));
}

Result<Image> decode_astc(std::span<const std::byte> blocks, Size size, TextureFormat format) {
  ASSET_TRY(const AstcContext context,
            make_astc_context(format, ASTCENC_PRE_FASTEST, ASTCENC_FLG_DECOMPRESS_ONLY));
  Image decoded(size);
  void* slice = decoded.pixels().data();
  astcenc_image image = astc_image(size, &slice);
  ASSET_CHECK(check_astcenc(
      astcenc_decompress_image(context.get(), reinterpret_cast<const std::uint8_t*>(blocks.data()),
                               blocks.size(), &image, &rgba_order, 0)));
  return decoded;
}

}  // namespace asset
