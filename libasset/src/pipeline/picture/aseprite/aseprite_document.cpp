#include "pipeline/picture/aseprite/aseprite_document.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/byte_reader.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "pipeline/picture/aseprite/codes.hpp"
#include "pipeline/picture/pixels/file_checks.hpp"

namespace asset {
namespace {

enum class Chunk : std::uint16_t {
  short_palette = 0x0004,
  six_bit_palette = 0x0011,
  layer = 0x2004,
  cel = 0x2005,
  cel_extra = 0x2006,
  color_profile = 0x2007,
  external_files = 0x2008,
  mask = 0x2016,
  path = 0x2017,
  tags = 0x2018,
  palette = 0x2019,
  user_data = 0x2020,
  slice = 0x2022,
  tileset = 0x2023,
};

class AsepriteParser {
 public:
  explicit AsepriteParser(std::span<const std::byte> bytes) : bytes_(bytes), in_(bytes) {}

  Result<AsepriteDocument> parse() {
    ASSET_TRY(const int frame_count, read_header());
    ByteReader frames(bytes_, header_bytes);
    for (int i = 0; i < frame_count; ++i) {
      offset_ = frames.offset();
      const auto length = frames.little<std::uint32_t>();
      const auto body = frames.take(std::max(length, 4U) - 4);
      if (frames.overran()) return truncated_picture("Aseprite file", bytes_.size());
      ASSET_CHECK(read_frame(body));
    }
    return std::move(document_);
  }

 private:
  static constexpr std::size_t header_bytes = 128;

  std::uint8_t byte() { return in_.little<std::uint8_t>(); }
  std::uint16_t word() { return in_.little<std::uint16_t>(); }
  std::int16_t signed_word() { return in_.little<std::int16_t>(); }
  std::uint32_t dword() { return in_.little<std::uint32_t>(); }
  std::int32_t coordinate() {
    return std::clamp(in_.little<std::int32_t>(), -limits::image_side / 2, limits::image_side / 2);
  }
  Rect rect() { return {coordinate(), coordinate(), coordinate(), coordinate()}; }
  // Old versions wrote names in the system's code page, which the file does not state.
  std::string string() {
    const std::string_view stored = as_text(in_.take(word()));
    if (is_utf8(stored)) return std::string(stored);
    document_.left_out.insert(concat("the letters of ", in_quotes(stored), " that are not UTF-8"));
    std::string text;
    for (std::string_view rest = stored; !rest.empty();)
      append_code_point(text, take_code_point(rest).value_or(0xFFFD));
    return text;
  }

  Error fault(std::string cause) const {
    return {codes::import_damaged, {.byte_offset = offset_}, std::move(cause)};
  }

  // A layer repeats the names of its groups, and a linked cel the user data of its source.
  Result<void> count_repeated(std::string_view text) {
    constexpr std::size_t max_bytes = 1 << 24;
    repeated_bytes_ += text.size();
    if (repeated_bytes_ <= max_bytes) return {};
    return Error(codes::over_limit, {.byte_offset = offset_},
                 concat("the layers' paths and the linked cels' user data exceed the limit of ",
                        max_bytes, " bytes in all"));
  }

  Result<int> read_header() {
    if (bytes_.size() < header_bytes) return truncated_picture("Aseprite file", bytes_.size());
    in_.skip(6);
    const int frame_count = word();
    const Size size{word(), word()};
    const int depth = word();
    flags_ = dword();
    default_duration_ms_ = word();
    in_.skip(8);
    document_.transparent_index = byte();
    in_.skip(5);
    const Size aspect{byte(), byte()};
    if (depth != 8 && depth != 16 && depth != 32)
      return fault(concat("a pixel has ", depth, " bits, and not 8, 16 or 32"));
    if (frame_count == 0) return fault("the document has no frames");
    ASSET_TRY(document_.size, checked_image_size(size.width, size.height));
    document_.bytes_per_pixel = depth / 8;
    document_.groups_are_composed = (flags_ & 2) != 0;
    if (aspect.area() != 0 && aspect.width != aspect.height)
      document_.left_out.insert(concat("the pixel ratio of ", aspect.width, ':', aspect.height));
    return frame_count;
  }

  Result<void> read_frame(std::span<const std::byte> body) {
    const std::size_t start = offset_ + 4;
    in_ = ByteReader(body);
    const bool is_frame = word() == 0xF1FA;
    const std::uint32_t short_count = word();
    const std::int64_t duration_ms = word();
    in_.skip(2);
    const std::uint32_t long_count = dword();
    if (!is_frame || in_.overran())
      return fault(concat("frame ", document_.frames.size(), " does not start here"));
    document_.frames.push_back({(duration_ms != 0 ? duration_ms : default_duration_ms_) * 1000});
    owner_ = {};
    ByteReader chunks = in_;
    for (std::uint32_t left = long_count != 0 ? long_count : short_count; left > 0; --left) {
      offset_ = start + chunks.offset();
      const auto length = chunks.little<std::uint32_t>();
      const auto type = chunks.little<std::uint16_t>();
      in_ = ByteReader(chunks.take(length - 6));
      if (length < 6 || chunks.overran())
        return fault(concat("a chunk of ", length, " bytes does not fit its frame"));
      const Result<void> read = read_chunk(type);
      if (in_.overran())
        return fault(fmt::format("the chunk of type {:#06x} ends too early", type));
      ASSET_CHECK(read);
    }
    if (!shared_palette_ || *shared_palette_ != palette_)
      shared_palette_ = std::make_shared<const AsepritePalette>(palette_);
    document_.frames.back().palette = shared_palette_;
    return {};
  }

  Result<void> read_chunk(std::uint16_t type) {
    switch (static_cast<Chunk>(type)) {
      case Chunk::layer: return read_layer();
      case Chunk::cel: return read_cel();
      case Chunk::tags: return read_tags();
      case Chunk::tileset: return read_tileset();
      case Chunk::slice: read_slice(); break;
      case Chunk::palette: read_palette(); break;
      case Chunk::short_palette: read_old_palette(false); break;
      case Chunk::six_bit_palette: read_old_palette(true); break;
      case Chunk::user_data: read_user_data(); break;
      case Chunk::cel_extra:
      case Chunk::color_profile:
      case Chunk::external_files:
      case Chunk::mask:
      case Chunk::path: break;
      default: document_.left_out.insert(fmt::format("the unknown chunk of type {:#06x}", type));
    }
    return {};
  }

  Result<void> read_layer() {
    AsepriteLayer layer;
    const int flags = word();
    const int kind = word();
    const std::size_t level = word();
    in_.skip(4);
    const int blend = word();
    const int opacity = byte();
    in_.skip(3);
    layer.name = string();
    const std::string named = "the layer " + in_quotes(layer.name);
    if (kind > 2) return fault(concat(named, " is of the unknown kind ", kind));
    layer.kind = static_cast<AsepriteLayer::Kind>(kind);
    if (layer.kind == AsepriteLayer::Kind::tilemap) layer.tileset = dword();
    layer.visible = (flags & 1) != 0;
    layer.background = (flags & 8) != 0;
    layer.reference = (flags & 64) != 0;
    if (layer.kind == AsepriteLayer::Kind::group ? document_.groups_are_composed
                                                 : !layer.background) {
      if (blend > static_cast<int>(AsepriteBlend::divide))
        return fault(concat(named, " has the unknown blend mode ", blend));
      layer.blend = static_cast<AsepriteBlend>(blend);
      if ((flags_ & 1) != 0) layer.opacity = opacity;
    }
    if (level > open_groups_.size()) return fault(named + " lies in a group that is not there");
    open_groups_.resize(level);
    if (level > 0) layer.parent = open_groups_.back();
    layers_at_level_.resize(level + 1);
    layer.sibling_index = layers_at_level_[level]++;
    layer.path = layer.parent ? document_.layers[*layer.parent].path : "";
    layer.path += concat(layer.path.empty() || layer.name.empty() ? "" : "/", layer.name);
    if (level >= limits::nesting || layer.path.size() > UINT16_MAX) {
      return Error(codes::over_limit, {.byte_offset = offset_},
                   concat(named, " lies too deep in groups; the limit is ", limits::nesting));
    }
    ASSET_CHECK(count_repeated(layer.path));
    if (layer.kind == AsepriteLayer::Kind::group) open_groups_.push_back(document_.layers.size());
    document_.layers.push_back(std::move(layer));
    owner_ = {named};
    return {};
  }

  Result<void> read_cel() {
    const std::size_t layer = word();
    const Point position{signed_word(), signed_word()};
    const int opacity = byte();
    const int kind = word();
    const int z = signed_word();
    in_.skip(5);
    if (layer >= document_.layers.size())
      return fault(concat("a cel is on layer ", layer, ", of ", document_.layers.size()));
    AsepriteCel cel;
    if (kind == 1) {
      const std::size_t source = word();
      if (source >= document_.frames.size() || !document_.frames[source].cels.contains(layer))
        return fault(concat("a cel is linked to frame ", source, ", which has none on its layer"));
      cel = document_.frames[source].cels[layer];
      ASSET_CHECK(count_repeated(cel.text));
    } else if (kind <= 3) {
      cel.grid = {offset_, {word(), word()}, document_.bytes_per_pixel, kind != 0};
      if (kind == 3) {
        const int bits = word();
        if (bits != 8 && bits != 16 && bits != 32)
          return fault(concat("a tile has ", bits, " bits"));
        cel.grid.bytes_per_value = bits / 8;
        cel.tile_bits = TileBits{dword(), dword(), dword(), dword()};
        in_.skip(10);
      }
      cel.grid.data = in_.take(in_.remaining());
    } else {
      return fault(concat("a cel is of the unknown kind ", kind));
    }
    cel.position = position;
    cel.opacity = opacity;
    cel.z = z;
    AsepriteCel& kept = document_.frames.back().cels[layer] = std::move(cel);
    owner_ = {"a cel of the layer " + in_quotes(document_.layers[layer].name), &kept.text};
    return {};
  }

  Result<void> read_tags() {
    const int count = word();
    in_.skip(8);
    owner_ = {.next_tag = document_.tags.size()};
    for (int i = 0; i < count && !in_.overran(); ++i) {
      AsepriteTag tag{"", word(), word()};
      const int direction = byte();
      tag.repeat = word();
      in_.skip(10);
      tag.name = string();
      if (direction > 3)
        return fault(concat("the tag ", in_quotes(tag.name), " has the direction ", direction));
      tag.direction = static_cast<TagDirection>(direction);
      tag.place.byte_offset = offset_;
      document_.tags.push_back(std::move(tag));
    }
    return {};
  }

  void read_slice() {
    const std::uint32_t count = dword();
    const std::uint32_t flags = dword();
    in_.skip(4);
    AsepriteSlice slice{string()};
    for (std::uint32_t i = 0; i < count && !in_.overran(); ++i) {
      SliceKey& key = slice.keys[dword()];
      key.bounds = rect();
      // A slice has these fields in all its keys, if one needs them.
      if (const Rect centre = (flags & 1) != 0 ? rect() : Rect{}; !centre.empty())
        key.centre = centre;
      if ((flags & 2) != 0) key.pivot = Point{coordinate(), coordinate()};
    }
    owner_ = {"the slice " + in_quotes(slice.name)};
    document_.slices.push_back(std::move(slice));
  }

  Result<void> read_tileset() {
    AsepriteTileset& tileset = document_.tilesets[dword()];
    const std::uint32_t flags = dword();
    tileset.count = dword();
    tileset.tile_size = {word(), word()};
    in_.skip(16);
    tileset.name = string();
    tileset.first_is_empty = (flags & 4) != 0;
    owner_ = {"the tileset " + in_quotes(tileset.name)};
    if ((flags & 1) != 0) in_.skip(8);
    tileset.grid.reset();
    if ((flags & 2) == 0) return {};
    Size column;
    if (tileset.count != 0) {
      ASSET_TRY(column, checked_image_size(tileset.tile_size.width,
                                           std::int64_t{tileset.tile_size.height} * tileset.count));
    }
    tileset.grid = {offset_, column, document_.bytes_per_pixel, true, in_.take(dword())};
    return {};
  }

  void read_palette() {
    has_new_palette_ = true;
    in_.skip(4);
    const std::uint64_t first = dword();
    const std::uint64_t last = dword();
    in_.skip(8);
    for (std::uint64_t index = first; index <= last && !in_.overran(); ++index) {
      const bool has_name = (word() & 1) != 0;
      const Rgba color{byte(), byte(), byte(), byte()};
      if (has_name) in_.skip(word());
      if (index < palette_.size()) palette_[index] = color;
    }
  }

  void read_old_palette(bool has_six_bits) {
    if (has_new_palette_) return;
    const auto channel = [&] {
      const int value = byte();
      return static_cast<std::uint8_t>(has_six_bits ? value << 2 | value >> 4 : value);
    };
    std::size_t index = 0;
    for (int runs = word(); runs > 0 && !in_.overran(); --runs) {
      index += byte();
      const int stated = byte();
      for (int left = stated != 0 ? stated : 256; left > 0; --left, ++index) {
        const Rgba color{channel(), channel(), channel(), 255};
        if (index < palette_.size()) palette_[index] = color;
      }
    }
  }

  void read_user_data() {
    if (owner_.next_tag && *owner_.next_tag < document_.tags.size()) {
      AsepriteTag& tag = document_.tags[*owner_.next_tag];
      owner_ = {"the tag " + in_quotes(tag.name), &tag.text, *owner_.next_tag + 1};
    }
    const std::uint32_t flags = dword();
    const std::string text((flags & 1) != 0 ? trim(string()) : "");
    if (owner_.text != nullptr) {
      *owner_.text = text;
    } else if (!text.empty()) {
      document_.left_out.insert("the user data of " + owner_.name);
    }
    if ((flags & 4) != 0) document_.left_out.insert("the properties of " + owner_.name);
  }

  // The owner of the next user data. Only the text of cels and tags is kept.
  struct Owner {
    std::string name = "the document";
    std::string* text = nullptr;
    std::optional<std::size_t> next_tag{};
  };

  std::span<const std::byte> bytes_;
  ByteReader in_;
  std::size_t offset_ = 0;  ///< Of the frame or chunk that is being read.
  AsepriteDocument document_;
  std::uint32_t flags_ = 0;
  std::int64_t default_duration_ms_ = 0;
  std::vector<std::size_t> open_groups_;
  std::vector<std::size_t> layers_at_level_;  ///< So far, at the top and in each open group.
  AsepritePalette palette_{};
  std::shared_ptr<const AsepritePalette> shared_palette_;
  bool has_new_palette_ = false;
  Owner owner_;
  std::size_t repeated_bytes_ = 0;
};

}  // namespace

bool is_aseprite_file(std::span<const std::byte> bytes) {
  // Text can have these two bytes too, but has no zero in the high byte of the colour depth.
  ByteReader header(bytes, 4);
  return header.little<std::uint16_t>() == 0xA5E0 && ByteReader(bytes, 13).little<char>() == 0;
}

Result<AsepriteDocument> parse_aseprite(std::span<const std::byte> bytes) {
  return AsepriteParser(bytes).parse();
}

}  // namespace asset
