#include "pipeline/infinity/mos_bam/bam_palette.hpp"

#include <algorithm>
#include <bit>
#include <bitset>
#include <numeric>
#include <unordered_map>

#include "image/image_ops.hpp"
#include "infinity/tis_format.hpp"
#include "pipeline/infinity/tileset/tiles.hpp"
#include "pipeline/picture/palette/quantize.hpp"
#include "pipeline/picture/pixels/alpha.hpp"

namespace asset {
namespace {

bool is_dark(Rgba color) { return std::max({color.r, color.g, color.b}) <= 8; }
bool is_shadow(Rgba color) { return is_dark(color) && color.a >= 64 && color.a < 192; }

/// Finds the frame of the original BAM that a picture came from.
class Originals {
 public:
  explicit Originals(const Bam* model) : model_(model) {
    for (std::size_t i = 0; model != nullptr && i < model->frames.size(); ++i)
      by_checksum_.emplace(pixel_crc32(frame_pixels(model->frames[i], model->palette)), i);
  }

  /// Prefers an identical frame, starting at `position`. Otherwise returns the frame at `position`
  /// if it has the same size.
  [[nodiscard]] const BamFrame* find(const Image& pixels, std::size_t position) const {
    if (model_ == nullptr) return nullptr;
    const auto fitting = [&](std::size_t i) {
      const auto& frames = model_->frames;
      return i < frames.size() && frames[i].size == pixels.size() ? &frames[i] : nullptr;
    };
    const std::uint32_t checksum = pixel_crc32(pixels);
    if (by_checksum_.contains({checksum, position}) && fitting(position) != nullptr)
      return fitting(position);
    for (auto each = by_checksum_.lower_bound({checksum, 0});
         each != by_checksum_.end() && each->first == checksum; ++each) {
      if (const BamFrame* frame = fitting(each->second)) return frame;
    }
    return fitting(position);
  }

 private:
  const Bam* model_;
  std::set<std::pair<std::uint32_t, std::size_t>> by_checksum_;
};

class FrameIndexer {
 public:
  explicit FrameIndexer(const Bam* model) : has_model_(model != nullptr), originals_(model) {
    if (has_model_) result_.palette = model->palette;
    if (!has_model_) set_entry(0, infinity::color_key);
    colors_ = result_.palette.colors();
    clear_ = result_.palette.clear_index();
    needed_.set(clear_).set(bam_shadow_index);
    if (!has_model_) return;
    for (const BamFrame& frame : model->frames) {
      for (const std::uint8_t index : frame.indices) ++uses_in_model_[index];
    }
    // When several entries have the same colour, prefer the most used.
    for (std::size_t i = 0; i < colors_.size(); ++i) {
      if (i == bam_shadow_index && uses_in_model_[i] == 0) continue;
      const auto index = static_cast<std::uint8_t>(i);
      std::uint8_t& known = index_of_.try_emplace(key_of(colors_[i]), index).first->second;
      if (uses_in_model_[i] > uses_in_model_[known]) known = index;
    }
  }

  void add(const PlainFrame& frame) {
    Image image = frame.pixels;
    clear_hidden_color(image.pixels());
    const BamFrame* original = originals_.find(image, result_.frames.size());
    const auto pixels = image.pixels();
    std::vector<std::uint8_t> indices(pixels.size());
    for (std::size_t i = 0; i < pixels.size(); ++i) {
      const bool is_kept = original != nullptr && colors_[original->indices[i]] == pixels[i];
      const auto index = is_kept ? original->indices[i] : known_index(pixels[i]);
      is_new_.push_back(!index);
      indices[i] = index.value_or(clear_);
      needed_.set(indices[i]);
      if (!index) new_colors_.push_back({pixels[i].r, pixels[i].g, pixels[i].b, 255});
    }
    result_.frames.push_back({image.size(), frame.center, std::move(indices)});
  }

  IndexedFrames finish(Effort effort) {
    const std::vector<std::uint8_t> new_indices = place_new_colors(effort);
    std::size_t pixel = 0, next = 0;
    for (BamFrame& frame : result_.frames) {
      for (std::uint8_t& index : frame.indices) {
        if (is_new_[pixel++]) index = new_indices[next++];
      }
    }
    return std::move(result_);
  }

 private:
  static std::uint32_t key_of(Rgba color) { return std::bit_cast<std::uint32_t>(color); }

  void set_entry(std::size_t index, Rgba color) {
    const std::array entry{std::byte{color.b}, std::byte{color.g}, std::byte{color.r}, std::byte{}};
    std::copy(entry.begin(), entry.end(), &result_.palette.entries[4 * index]);
    colors_[index] = color;
  }

  std::optional<std::uint8_t> known_index(Rgba color) {
    if (color.a == 0) return clear_;
    if (const auto known = index_of_.find(key_of(color)); known != index_of_.end())
      return known->second;
    if (color.a == 255) return std::nullopt;
    if (is_shadow(color) && clear_ != bam_shadow_index && is_dark(colors_[bam_shadow_index]))
      return bam_shadow_index;
    result_.alpha_lost = true;
    color.a = is_hole(color) ? 0 : 255;
    return known_index(color);
  }

  // The games recolour a creature's low entries, so those are reused last.
  [[nodiscard]] std::vector<std::uint8_t> free_entries() const {
    std::vector<std::uint8_t> entries(colors_.size());
    std::iota(entries.begin(), entries.end(), 0);
    std::erase_if(entries, [&](std::uint8_t index) { return needed_[index]; });
    if (has_model_) std::reverse(entries.begin(), entries.end());
    std::stable_partition(entries.begin(), entries.end(),
                          [&](std::uint8_t index) { return uses_in_model_[index] == 0; });
    return entries;
  }

  std::vector<std::uint8_t> place_new_colors(Effort effort) {
    if (new_colors_.empty()) return {};
    const std::vector<std::uint8_t> entries = free_entries();
    Quantized reduced =
        quantize(new_colors_, std::max(2, static_cast<int>(entries.size())), effort);
    for (std::size_t i = 0; i < std::min(entries.size(), reduced.palette.size()); ++i) {
      if (reduced.palette[i] == infinity::color_key) --reduced.palette[i].g;
      set_entry(entries[i], reduced.palette[i]);
    }
    std::unordered_map<std::uint32_t, std::uint8_t> nearest_of;
    for (std::size_t i = 0; i < new_colors_.size(); ++i) {
      if (!has_model_) {
        reduced.indices[i] = entries[reduced.indices[i]];
        continue;
      }
      const auto [nearest, is_new] = nearest_of.try_emplace(key_of(new_colors_[i]));
      if (is_new) nearest->second = nearest_entry(new_colors_[i]);
      reduced.indices[i] = nearest->second;
    }
    return std::move(reduced.indices);
  }

  [[nodiscard]] std::uint8_t nearest_entry(Rgba color) const {
    std::pair best{INT32_MAX, std::size_t{0}};
    for (std::size_t i = 0; i < colors_.size(); ++i) {
      if (i == clear_ || i == bam_shadow_index) continue;
      const int r = color.r - colors_[i].r, g = color.g - colors_[i].g, b = color.b - colors_[i].b;
      const int a = color.a - colors_[i].a;
      best = std::min(best, {r * r + g * g + b * b + a * a, i});
    }
    return static_cast<std::uint8_t>(best.second);
  }

  bool has_model_;
  Originals originals_;
  IndexedFrames result_;
  std::array<Rgba, 256> colors_{};
  std::uint8_t clear_ = 0;
  std::bitset<256> needed_;
  std::array<std::size_t, 256> uses_in_model_{};
  std::unordered_map<std::uint32_t, std::uint8_t> index_of_;
  std::vector<bool> is_new_;  // One for each pixel of all frames.
  std::vector<Rgba> new_colors_;
};

}  // namespace

IndexedFrames index_frames(std::span<const PlainFrame> frames, const Bam* model, Effort effort,
                           Fidelity& fidelity) {
  FrameIndexer indexer(model);
  for (const PlainFrame& frame : frames) indexer.add(frame);
  IndexedFrames indexed = indexer.finish(effort);
  for (std::size_t i = 0; i < frames.size(); ++i) {
    fidelity.add(frames[i].pixels.pixels(),
                 frame_pixels(indexed.frames[i], indexed.palette).pixels());
  }
  return indexed;
}

}  // namespace asset
