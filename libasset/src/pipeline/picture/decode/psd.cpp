// stb_image reads these too, but overflows on a picture that was not merged onto white, and returns
// the blank placeholder of a document that has no merged picture.

#include <algorithm>
#include <array>

#include "core/byte_reader.hpp"
#include "pipeline/picture/decode/still_formats.hpp"
#include "pipeline/picture/pixels/file_checks.hpp"

namespace asset {
namespace {

enum class PsdMode : std::uint16_t { grey = 1, indexed = 2, rgb = 3 };

struct PsdHeader {
  Size size;
  std::int64_t channels = 0;
  std::size_t sample_bytes = 1;
  PsdMode mode = PsdMode::rgb;
  std::span<const std::byte> palette{};  // All reds, all greens, all blues.
  int transparent_index = -1;
  bool has_alpha = false;

  [[nodiscard]] int color_channels() const { return mode == PsdMode::rgb ? 3 : 1; }
  [[nodiscard]] std::size_t row_bytes() const { return size.width * sample_bytes; }
};

Error psd_ends_early(const ByteReader& file) {
  return truncated_picture("PSD", file.offset() + file.remaining());
}

Error psd_fault(std::size_t offset, std::string cause, std::string remedy = {}) {
  return {codes::image_damaged, {.byte_offset = offset}, std::move(cause), std::move(remedy)};
}

std::span<const std::byte> take_psd_section(ByteReader& file) {
  return file.take(file.big<std::uint32_t>());
}

Result<void> read_psd_resources(ByteReader list, std::size_t offset, PsdHeader& header) {
  constexpr int transparent_index = 1047, version_info = 1057;
  while (list.remaining() != 0 && !list.overran()) {
    list.skip(4);
    const int id = list.big<std::uint16_t>();
    list.skip(list.big<std::uint8_t>() | 1U);  // A name, padded to even with its length.
    ByteReader body(take_psd_section(list));
    list.skip(body.remaining() % 2);
    if (id == transparent_index) header.transparent_index = body.big<std::uint16_t>();
    if (id != version_info) continue;
    body.skip(4);
    if (body.big<std::uint8_t>() == 0 && !body.overran()) {
      return psd_fault(offset, "this PSD holds only its layers, and no merged picture",
                       "save it with Maximize Compatibility, or export it as PNG");
    }
  }
  return {};
}

// An extra channel is a saved selection or a spot colour, unless the layer section marks it: by a
// negative count of layers, or by a block of its own. With 16 bits the layers are in a block too.
bool marks_transparency(ByteReader section) {
  if (ByteReader(take_psd_section(section)).big<std::int16_t>() < 0) return true;
  take_psd_section(section);  // The global mask.
  while (as_text(section.take(4)) == "8BIM") {
    const std::string_view key = as_text(section.take(4));
    const auto body = take_psd_section(section);
    if (key == "Mtrn" || key == "Mt16") return true;
    if ((key == "Layr" || key == "Lr16") && ByteReader(body).big<std::int16_t>() < 0) return true;
    section.skip(-body.size() % 4);
  }
  return false;
}

// Leaves `file` at the merged picture.
Result<PsdHeader> read_psd_header(ByteReader& file) {
  file.skip(4);
  const int version = file.big<std::uint16_t>();
  file.skip(6);
  PsdHeader header{.channels = file.big<std::uint16_t>()};
  const std::int64_t height = file.big<std::uint32_t>();
  const std::int64_t width = file.big<std::uint32_t>();
  const int bits = file.big<std::uint16_t>();
  const int mode = file.big<std::uint16_t>();
  if (file.overran()) return psd_ends_early(file);
  if (version != 1) return psd_fault(4, concat("this is a PSB, or a PSD of version ", version));
  if (mode < 1 || mode > 3)
    return psd_fault(24, concat("the colour mode is ", mode, ", and not RGB, grey or indexed"));
  if (bits != 8 && bits != 16)
    return psd_fault(22, concat("a channel has ", bits, " bits, and not 8 or 16"));
  ASSET_TRY(header.size, checked_image_size(width, height));
  header.sample_bytes = bits / 8;
  header.mode = static_cast<PsdMode>(mode);
  if (header.channels < header.color_channels())
    return psd_fault(12, concat("the picture has only ", count_of(header.channels, "channel")));

  header.palette = take_psd_section(file);
  const std::size_t resources_at = file.offset();
  ASSET_CHECK(read_psd_resources(ByteReader(take_psd_section(file)), resources_at, header));
  header.has_alpha = marks_transparency(ByteReader(take_psd_section(file))) &&
                     header.channels > header.color_channels();
  if (file.overran()) return psd_ends_early(file);
  if (header.mode == PsdMode::indexed && header.palette.size() < 768)
    return psd_fault(26, concat("the palette has ", header.palette.size(), " bytes, of 768"));
  return header;
}

// PackBits. False when the runs do not fill the row.
bool unpack_psd_row(ByteReader runs, std::span<std::byte> row) {
  while (!row.empty()) {
    const int code = runs.big<std::uint8_t>();
    if (code == 128) continue;
    const std::size_t length = code < 128 ? code + 1 : 257 - code;
    const auto source = runs.take(code < 128 ? length : 1);
    if (runs.overran() || length > row.size()) return false;
    if (code < 128) {
      std::copy(source.begin(), source.end(), row.begin());
    } else {
      std::fill_n(row.begin(), length, source.front());
    }
    row = row.subspan(length);
  }
  return true;
}

// One channel after the other, into red, green, blue and alpha. Grey and indices go into red.
Result<Image> read_psd_channels(ByteReader& file, const PsdHeader& header) {
  const int compression = file.big<std::uint16_t>();
  if (compression > 1)
    return psd_fault(file.offset() - 2, concat("the compression ", compression, " is not read"));
  const bool is_packed = compression == 1;
  ByteReader lengths(file.take(is_packed ? 2 * header.channels * header.size.height : 0));
  const int channels = header.color_channels() + (header.has_alpha ? 1 : 0);
  const std::size_t min_row_bytes =
      is_packed ? (header.row_bytes() + 127) / 128 * 2 : header.row_bytes();
  if (file.overran() || file.remaining() < min_row_bytes * header.size.height * channels)
    return psd_ends_early(file);

  constexpr std::array members{&Rgba::r, &Rgba::g, &Rgba::b};
  Image image(header.size, {0, 0, 0, 255});
  std::vector<std::byte> unpacked(header.row_bytes());
  for (int channel = 0; channel < channels; ++channel) {
    const auto member = channel < header.color_channels() ? members[channel] : &Rgba::a;
    for (std::int32_t y = 0; y < image.height(); ++y) {
      const std::size_t row_at = file.offset();
      const auto stored = file.take(is_packed ? lengths.big<std::uint16_t>() : header.row_bytes());
      if (file.overran()) return psd_ends_early(file);
      if (is_packed && !unpack_psd_row(ByteReader(stored), unpacked))
        return psd_fault(row_at, concat("the runs of row ", y, " do not fit its width"));
      const std::span<const std::byte> row = is_packed ? unpacked : stored;
      for (std::int32_t x = 0; x < image.width(); ++x)
        image.at(x, y).*member = std::to_integer<std::uint8_t>(row[x * header.sample_bytes]);
    }
  }
  return image;
}

void look_up_psd_colors(Image& image, const PsdHeader& header) {
  for (Rgba& pixel : image.pixels()) {
    const auto part = [&](int channel) {
      return std::to_integer<std::uint8_t>(header.palette[256 * channel + pixel.r]);
    };
    pixel = {part(0), part(1), part(2),
             pixel.r == header.transparent_index ? std::uint8_t{0} : pixel.a};
  }
}

// Photoshop merges translucent layers onto white. A pixel too dark for that shows that the colours
// are straight, as other programs write them.
void remove_white_matte(std::span<Rgba> pixels) {
  constexpr int rounding = 2;
  const auto is_too_dark = [](Rgba pixel) {
    return pixel.a != 0 && std::min({pixel.r, pixel.g, pixel.b}) + rounding < 255 - pixel.a;
  };
  if (std::any_of(pixels.begin(), pixels.end(), is_too_dark)) return;
  for (Rgba& pixel : pixels) {
    if (pixel.a == 0 || pixel.a == 255) continue;
    for (std::uint8_t* part : {&pixel.r, &pixel.g, &pixel.b}) {
      const int covered = std::max(0, *part - (255 - pixel.a));
      *part = static_cast<std::uint8_t>((covered * 255 + pixel.a / 2) / pixel.a);
    }
  }
}

}  // namespace

Result<Image> decode_psd(std::span<const std::byte> bytes) {
  ByteReader file(bytes);
  ASSET_TRY(const PsdHeader header, read_psd_header(file));
  ASSET_TRY(Image image, read_psd_channels(file, header));
  if (header.mode == PsdMode::indexed) look_up_psd_colors(image, header);
  if (header.mode == PsdMode::grey) {
    for (Rgba& pixel : image.pixels()) pixel.g = pixel.b = pixel.r;
  }
  if (header.has_alpha) remove_white_matte(image.pixels());
  return image;
}

}  // namespace asset
