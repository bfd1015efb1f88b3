#include "pipeline/picture/palette/quantize_rgba.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace asset {
namespace {

/// Premultiplied, so that distances match what is seen.
using Shade = std::array<std::int32_t, 4>;

Shade shade_of(Rgba color) {
  const auto shown = [&](std::int32_t channel) { return (channel * color.a + 127) / 255; };
  return {shown(color.r), shown(color.g), shown(color.b), color.a};
}

struct CountedColor {
  Rgba color;
  std::uint32_t count;
};

std::uint32_t sort_key(Rgba color) { return std::bit_cast<std::uint32_t>(color); }

/// By ascending alpha, which is the top byte of the key.
std::vector<CountedColor> count_colors(std::span<const Rgba> pixels) {
  std::vector<CountedColor> colors;
  const auto add = [&](std::size_t& size, CountedColor more) {
    if (size > 0 && colors[size - 1].color == more.color) {
      colors[size - 1].count += more.count;
    } else {
      colors[size++] = more;
    }
  };
  const auto by_key = [](CountedColor a, CountedColor b) {
    return sort_key(a.color) < sort_key(b.color);
  };
  // A part at a time, so that the list stays about as long as there are colours.
  while (!pixels.empty()) {
    const std::size_t sorted = colors.size();
    const auto part = pixels.first(std::min(pixels.size(), std::max<std::size_t>(sorted, 1 << 16)));
    pixels = pixels.subspan(part.size());
    colors.resize(sorted + part.size());
    std::size_t size = sorted;
    for (const Rgba pixel : part) add(size, {pixel, 1});
    colors.resize(size);
    const auto middle = colors.begin() + static_cast<std::ptrdiff_t>(sorted);
    std::sort(middle, colors.end(), by_key);
    std::inplace_merge(colors.begin(), middle, colors.end(), by_key);
    size = 0;
    for (const CountedColor each : colors) add(size, each);
    colors.resize(size);
  }
  return colors;
}

/// Whole numbers, so that the order of adding does not matter.
struct ShadeSums {
  std::int64_t count = 0;
  std::array<std::int64_t, 4> shades{};
  std::array<std::int64_t, 4> squares{};
  std::array<std::int64_t, 3> weighted{};  // Straight colour times alpha.

  void add(CountedColor each) {
    const Shade shade = shade_of(each.color);
    const std::int64_t times = each.count;
    count += times;
    for (int c = 0; c < 4; ++c) {
      shades[c] += times * shade[c];
      squares[c] += times * shade[c] * shade[c];
    }
    weighted[0] += times * each.color.a * each.color.r;
    weighted[1] += times * each.color.a * each.color.g;
    weighted[2] += times * each.color.a * each.color.b;
  }

  [[nodiscard]] double spread(int channel) const {
    const auto sum = static_cast<double>(shades[channel]);
    return static_cast<double>(squares[channel]) - sum * sum / static_cast<double>(count);
  }

  [[nodiscard]] Rgba mean() const {
    const auto ratio = [](std::int64_t sum, std::int64_t weight) {
      return static_cast<std::uint8_t>((sum + weight / 2) / weight);
    };
    return {ratio(weighted[0], shades[3]), ratio(weighted[1], shades[3]),
            ratio(weighted[2], shades[3]), ratio(shades[3], count)};
  }
};

struct ShadeBox {
  explicit ShadeBox(std::span<CountedColor> members) : colors(members) {
    for (const CountedColor each : colors) sums.add(each);
    for (int c = 1; c < 4; ++c) {
      if (sums.spread(c) > sums.spread(widest)) widest = c;
    }
  }

  std::span<CountedColor> colors;
  ShadeSums sums;
  int widest = 0;
  bool is_final = false;
};

// Cuts the box with the most error at its mean, repeatedly. No box mixes opaque colours with
// others.
std::vector<Rgba> split_shades(std::vector<CountedColor> colors, std::size_t most) {
  const auto opaque = std::partition_point(colors.begin(), colors.end(),
                                           [](CountedColor each) { return each.color.a < 255; });
  std::vector<ShadeBox> boxes;
  if (opaque != colors.begin()) boxes.emplace_back(std::span(colors.begin(), opaque));
  if (opaque != colors.end()) boxes.emplace_back(std::span(opaque, colors.end()));
  const auto error = [](const ShadeBox& box) {
    return box.is_final ? -1 : box.sums.spread(box.widest);
  };
  while (!boxes.empty() && boxes.size() < most) {
    ShadeBox& box = *std::ranges::max_element(boxes, {}, error);
    if (box.is_final) break;
    const std::span all = box.colors;
    const auto upper = std::partition(all.begin(), all.end(), [&](CountedColor each) {
      return shade_of(each.color)[box.widest] * box.sums.count <= box.sums.shades[box.widest];
    });
    box.is_final = upper == all.end();
    if (box.is_final) continue;
    box = ShadeBox({all.begin(), upper});
    boxes.emplace_back(std::span(upper, all.end()));
  }
  std::vector<Rgba> palette;
  palette.reserve(boxes.size());
  for (const ShadeBox& box : boxes) palette.push_back(box.sums.mean());
  return palette;
}

/// Finds the nearest entry; for an opaque colour, the nearest opaque one.
class NearestShade {
 public:
  explicit NearestShade(std::span<const Rgba> palette) {
    for (std::size_t i = 0; i < palette.size(); ++i) {
      const Shade shade = shade_of(palette[i]);
      entries_[palette[i].a == 255].push_back({shade, total(shade), static_cast<std::uint8_t>(i)});
    }
    for (auto& entries : entries_) std::ranges::stable_sort(entries, {}, &Entry::total);
  }

  // Outward from the entry with the same total, until totals alone differ too much.
  [[nodiscard]] std::uint8_t find(const Shade& shade) const {
    const std::vector<Entry>& entries = entries_[shade[3] == 255];
    const std::int32_t sum = total(shade);
    std::int32_t least = 1 << 20;
    std::uint8_t nearest = 0;
    const auto is_worth_trying = [&](const Entry& entry) {
      std::int32_t distance = 0;
      for (int c = 0; c < 4; ++c)
        distance += (entry.shade[c] - shade[c]) * (entry.shade[c] - shade[c]);
      if (distance < least) {
        least = distance;
        nearest = entry.index;
      }
      return (entry.total - sum) * (entry.total - sum) < 4 * least;
    };
    const auto start = std::ranges::lower_bound(entries, sum, {}, &Entry::total);
    for (auto up = start; up != entries.end() && is_worth_trying(*up);) ++up;
    for (auto down = start; down != entries.begin() && is_worth_trying(down[-1]);) --down;
    return nearest;
  }

 private:
  struct Entry {
    Shade shade;
    std::int32_t total;
    std::uint8_t index;
  };
  static std::int32_t total(const Shade& shade) {
    return std::accumulate(shade.begin(), shade.end(), 0);
  }

  std::array<std::vector<Entry>, 2> entries_;
};

void move_to_means(std::span<const CountedColor> colors, std::span<Rgba> palette) {
  const NearestShade nearest(palette);
  std::vector<ShadeSums> sums(palette.size());
  for (const CountedColor each : colors) sums[nearest.find(shade_of(each.color))].add(each);
  for (std::size_t i = 0; i < palette.size(); ++i) {
    if (sums[i].count > 0) palette[i] = sums[i].mean();
  }
}

template <class Find>
std::vector<std::uint8_t> indices_by(std::span<const Rgba> pixels, Find find) {
  constexpr int slot_bits = 16;
  std::vector<std::pair<Rgba, std::uint8_t>> recent(1 << slot_bits, {Rgba{}, find(Rgba{})});
  std::vector<std::uint8_t> indices(pixels.size());
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    auto& slot = recent[sort_key(pixels[i]) * 0x9E3779B1U >> (32 - slot_bits)];
    if (slot.first != pixels[i]) slot = {pixels[i], find(pixels[i])};
    indices[i] = slot.second;
  }
  return indices;
}

// Floyd and Steinberg's error diffusion. It stops at transparent pixels, and so at the gaps
// between sprites. `shown` starts at the index `first`; transparent pixels get 0.
std::vector<std::uint8_t> dithered_indices(const Image& image, std::span<const Rgba> shown,
                                           std::size_t first) {
  // A colour that no mix of entries can match would otherwise pile up error, and smear it.
  constexpr std::int32_t max_error = 24;
  const NearestShade nearest(shown);
  std::vector<std::uint8_t> indices;
  indices.reserve(image.pixels().size());
  // In sixteenths, with a spare element at each end.
  std::vector<Shade> errors(image.width() + 2), below(errors.size());
  for (std::int32_t y = 0; y < image.height(); ++y) {
    for (std::int32_t x = 0; x < image.width(); ++x) {
      const Rgba color = image.at(x, y);
      indices.push_back(0);
      if (color.a == 0) continue;
      Shade wanted = shade_of(color);
      for (int c = 0; c < 4; ++c)
        wanted[c] = std::clamp(wanted[c] + ((errors[x + 1][c] + 8) >> 4), 0, 255);
      wanted[3] = color.a == 255 ? 255 : std::min(wanted[3], 254);
      const std::uint8_t entry = nearest.find(wanted);
      indices.back() = static_cast<std::uint8_t>(first + entry);
      const Shade got = shade_of(shown[entry]);
      for (int c = 0; c < 4; ++c) {
        const std::int32_t error = std::clamp(wanted[c] - got[c], -max_error, max_error);
        errors[x + 2][c] += 7 * error;
        below[x][c] += 3 * error;
        below[x + 1][c] += 5 * error;
        below[x + 2][c] += error;
      }
    }
    errors.swap(below);
    std::ranges::fill(below, Shade{});
  }
  return indices;
}

// Sorted by key. Requires visible colours.
std::vector<Rgba> palette_for(std::span<const CountedColor> colors, std::size_t max_colors,
                              Effort effort) {
  std::vector<Rgba> palette;
  if (colors.size() <= max_colors) {
    for (const CountedColor each : colors) palette.push_back(each.color);
    return palette;
  }
  palette = split_shades({colors.begin(), colors.end()}, max_colors);
  const int passes = effort == Effort::fast ? 1 : effort == Effort::normal ? 4 : 16;
  for (int pass = 0; pass < passes; ++pass) move_to_means(colors, palette);
  std::ranges::sort(palette, {}, sort_key);
  return palette;
}

/// The transparent pixels that touch a visible one. Filtering mixes their colour into the edge.
struct HiddenRim {
  std::vector<std::size_t> positions;
  std::vector<Rgba> colors;  ///< Made opaque.

  explicit HiddenRim(const Image& image) {
    const auto touches_visible = [&](std::int32_t x, std::int32_t y) {
      const Rect around = intersection({x - 1, y - 1, 3, 3}, image.bounds());
      for (std::int32_t v = around.y; v < around.bottom(); ++v) {
        if (std::ranges::any_of(image.row(v).subspan(around.x, around.width), &Rgba::a))
          return true;
      }
      return false;
    };
    for (std::int32_t y = 0; y < image.height(); ++y) {
      for (std::int32_t x = 0; x < image.width(); ++x) {
        const Rgba color = image.at(x, y);
        if (color.a != 0 || !touches_visible(x, y)) continue;
        positions.push_back(static_cast<std::size_t>(y) * image.width() + x);
        colors.push_back({color.r, color.g, color.b, 255});
      }
    }
  }
  HiddenRim() = default;
};

template <class Find>
std::vector<std::uint8_t> visible_indices(const Image& image, std::size_t first, Find find) {
  return indices_by(image.pixels(), [&](Rgba color) {
    return static_cast<std::uint8_t>(color.a == 0 ? 0 : first + find(color));
  });
}

std::size_t index_in(std::span<const Rgba> sorted, Rgba color) {
  return static_cast<std::size_t>(std::ranges::lower_bound(sorted, sort_key(color), {}, sort_key) -
                                  sorted.begin());
}

}  // namespace

Quantized quantize_rgba(const Image& image, int max_colors, Effort effort, bool dither) {
  assert(max_colors >= 3 && max_colors <= 256);
  const auto room = static_cast<std::size_t>(max_colors);
  const std::vector<CountedColor> colors = count_colors(image.pixels());
  Quantized result;
  if (colors.size() <= room) {
    result.palette = palette_for(colors, room, effort);
    result.indices = indices_by(image.pixels(), [&](Rgba color) {
      return static_cast<std::uint8_t>(index_in(result.palette, color));
    });
    return result;
  }
  const std::span visible(
      std::ranges::partition_point(colors, [](CountedColor each) { return each.color.a == 0; }),
      colors.end());
  const bool has_hidden = visible.size() < colors.size();
  const bool hides_color = has_hidden && colors[colors.size() - visible.size() - 1].color != Rgba{};
  const HiddenRim rim = hides_color ? HiddenRim(image) : HiddenRim();
  // Visible colours that fit stay exact. Otherwise the rim gets an eighth of the entries.
  const std::size_t rim_room =
      visible.size() < room ? room - visible.size() : std::max<std::size_t>(1, room / 8);
  std::vector<Rgba> hidden = palette_for(count_colors(rim.colors), rim_room, effort);
  if (has_hidden && hidden.empty()) hidden.emplace_back();
  const std::vector<Rgba> shown = palette_for(visible, room - hidden.size(), effort);

  if (visible.size() + hidden.size() <= room) {
    result.indices =
        visible_indices(image, hidden.size(), [&](Rgba color) { return index_in(shown, color); });
  } else if (dither) {
    result.indices = dithered_indices(image, shown, hidden.size());
  } else {
    const NearestShade nearest(shown);
    result.indices = visible_indices(image, hidden.size(),
                                     [&](Rgba color) { return nearest.find(shade_of(color)); });
  }
  const NearestShade nearest_hidden(hidden);
  for (std::size_t i = 0; i < rim.positions.size(); ++i)
    result.indices[rim.positions[i]] = nearest_hidden.find(shade_of(rim.colors[i]));
  for (const Rgba color : hidden) result.palette.push_back({color.r, color.g, color.b, 0});
  result.palette.insert(result.palette.end(), shown.begin(), shown.end());
  return result;
}

}  // namespace asset
