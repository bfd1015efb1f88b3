#include "pipeline/picture/texture/astc.hpp"
#include "pipeline/picture/texture/codes.hpp"

namespace asset {

Result<void> check_astc_is_built() {
  return Error(codes::astc_failed, {}, "this build has no ASTC, since libastcenc was not found");
}

Result<void> encode_astc(std::span<const Rgba>, Size, TextureFormat, bool, Effort,
                         std::span<std::byte>) {
  return check_astc_is_built();
}

Result<Image> decode_astc(std::span<const std::byte>, Size, TextureFormat) {
  return check_astc_is_built().error();
}

}  // namespace asset
