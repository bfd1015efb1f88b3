#include "sprite/atlas_storage.hpp"

namespace asset {
namespace {

std::uint32_t clip_name_hash(std::string_view name) {
  std::uint32_t fnv1a = 2166136261;
  for (const char byte : name) fnv1a = (fnv1a ^ static_cast<unsigned char>(byte)) * 16777619;
  return fnv1a % 0xFFFFFF + 1;
}

}  // namespace

AtlasStorage::AtlasStorage(Manifest&& checked) : manifest(std::move(checked)) {
  for (const Clip& clip : manifest.clips) clip_name_hashes.push_back(clip_name_hash(clip.name));
}

}  // namespace asset
