#include <algorithm>

#include "core/text.hpp"
#include "pipeline/base/output/byte_writer.hpp"
#include "pipeline/picture/animation/animation.hpp"
#include "pipeline/picture/deflate/deflate.hpp"
#include "pipeline/picture/png/png_encode.hpp"
#include "pipeline/sprites/import/import_file.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

using sprite_import::import_file;
using sprite_import::ImportedFrame;

Bytes aseprite_frame(std::initializer_list<std::pair<int, Bytes>> chunks) {
  ByteWriter body;
  for (const auto& [type, content] : chunks) body.u32(content.size() + 6).u16(type).raw(content);
  ByteWriter frame;
  frame.u32(body.size() + 16).u16(0xF1FA).u16(chunks.size()).u16(100).zeros(6);
  return frame.raw(body.take()).take();
}

// Indexed, with a group, a tilemap, a linked cel, a tag, a slice and user data.
Bytes small_aseprite() {
  const auto layer = [](int kind, int level, int blend) {
    ByteWriter fields;
    fields.u16(1).u16(kind).u16(level).zeros(4).u16(blend).u8(200).zeros(3).u16(1).text("a");
    return fields.u32(0).take();
  };
  const auto cel = [](int index, int kind) {
    return ByteWriter().u16(index).u16(1).u16(1).u8(255).u16(kind).zeros(7);
  };
  const Bytes tiles = deflate_zlib(bytes_of({"\0\0\1\1", 4}), 1);
  ByteWriter tileset;
  tileset.u32(0).u32(6).u32(2).u16(2).u16(1).zeros(18).u32(tiles.size()).raw(tiles);
  ByteWriter tilemap = cel(2, 3);
  tilemap.u16(1).u16(1).u16(32).u32(0xFFFF).u32(1U << 31).u32(1U << 30).u32(1U << 29).zeros(10);
  tilemap.raw(deflate_zlib(ByteWriter().u32(1).take(), 1));
  ByteWriter slice;
  slice.u32(1).u32(3).zeros(4).u16(1).text("s").u32(0);
  for (const int field : {0, 0, 3, 3, 1, 1, 1, 1, 2, 2}) slice.u32(field);

  ByteWriter file;
  file.u32(0).u16(0xA5E0).u16(2).u16(4).u16(4).u16(8).u32(3).zeros(110);
  file.raw(aseprite_frame(
      {{0x0004, ByteWriter().u16(1).u8(1).u8(1).text("rgb").take()},
       {0x2023, tileset.take()},
       {0x2004, layer(1, 0, 0)},
       {0x2004, layer(0, 1, 0)},
       {0x2004, layer(2, 1, 12)},
       {0x2018, ByteWriter().u16(1).zeros(8).u16(0).u16(1).zeros(13).u16(1).text("t").take()},
       {0x2022, slice.take()},
       {0x2005, cel(1, 0).u16(2).u16(1).text("\1\1").take()},
       {0x2020, ByteWriter().u32(1).u16(1).text("m").take()},
       {0x2005, tilemap.take()}}));
  return file.raw(aseprite_frame({{0x2005, cel(1, 1).u16(0).take()}})).take();
}

Bytes small_animation(AnimationFormat format) {
  const Workers workers(1);
  const auto encoder = value_of(make_animation_encoder(format, {3, 2}, workers));
  Random random(1);
  for (int frame = 0; frame < 3; ++frame) encoder->add(random.image({3, 2}), 50'000);
  return encoder->finish(0);
}

struct SpriteSample {
  std::string format;
  Bytes bytes;
  std::size_t frames;
  bool shows_its_end;  ///< Otherwise a part of it may be a sound file.
};

std::vector<SpriteSample> sprite_samples() {
  const auto text = [](std::string_view content) { return ByteWriter().text(content).take(); };
  const std::string frame = R"({"frame": {"x": 1, "y": 1, "w": 3, "h": 2}, "rotated": true,
    "spriteSourceSize": {"x": 1, "y": 0, "w": 3, "h": 2}, "sourceSize": {"w": 5, "h": 4},
    "duration": 50, "vertices": [[1, 0], [4, 0], [1, 2]], "triangles": [[0, 1, 2]]})";
  return {
      {"Aseprite", small_aseprite(), 4, true},
      {"APNG", small_animation(AnimationFormat::apng), 3, true},
      {"GIF", small_animation(AnimationFormat::gif), 3, false},
      {"TexturePacker", text(R"({"frames": {"a": )" + frame + R"(}, "animations": {"go": ["a"]}})"),
       1, true},
      {"Aseprite JSON", text(R"({"frames": [)" + frame + R"(], "meta": {
         "frameTags": [{"name": "t", "from": 0, "to": 0, "repeat": "2"}], "slices": [{"name": "s",
         "keys": [{"frame": 0, "bounds": {"x": 0, "y": 0, "w": 2, "h": 2}}]}]}})"),
       1, true},
      {"manifest", text(R"({"format": "libasset.atlas", "version": 1,
         "pages": [{"image": "sample.png", "width": 8, "height": 8}],
         "frames": {"a": {"page": 0, "rect": [0, 0, 2, 2], "offset": [1, 1], "size": [4, 4]}},
         "clips": {"go": {"frames": [{"frame": "a", "durationMs": 5}]}}})"),
       1, true},
      {"Starling",
       text(R"(<TextureAtlas><SubTexture name="a1" x="1" width="2" height="3"/></TextureAtlas>)"),
       1, true},
      {"libGDX",
       text("sample.png\nsize:8,8\na\nbounds:0,0,4,3\nindex:0\nrotate:90\n"
            "a\nxy:1,1\nsize:4,4\nsplit:1,1,1,1\nindex:1"),
       2, false},
      {"Flare",
       text("image=sample.png\nrender_size=4,8\n[a]\nframes=2\nduration=1s\ntype=back_forth\n"
            "[b]\nactive_frame=1\nframe=0,0,1,1,2,2,0,0"),
       4, false},
  };
}

class SampleImporter {
 public:
  SampleImporter() {
    folder_.write("sample.png", encode_png(Random(2).image({8, 8}), Effort::fast, Workers(1)));
  }

  /// How many frames the bytes give. Whatever is given must keep the contract of the model.
  Result<std::size_t> frames_of(const Bytes& bytes) {
    folder_.write("sample.file", bytes);
    InputFiles files;
    DiagnosticList warnings;
    std::size_t count = 0;
    bool sound = true;
    const auto sink = [&](const ImportedFrame& each) -> Result<void> {
      ++count;
      const Rect covered = rect_at(each.frame.offset, each.pixels.size());
      sound = sound && !covered.empty() && contains(rect_at({}, each.frame.size), covered) &&
              is_utf8(each.frame.name);
      return {};
    };
    const auto art = import_file({bytes, folder_ / "sample.file", files, options_}, sink, warnings);
    if (!art) return art.error();
    for (const Clip& clip : art->clips) {
      for (const ClipTrack& track : clip.tracks) {
        sound = sound && !track.frames.empty();
        for (const ClipFrame& entry : track.frames)
          sound = sound && static_cast<std::size_t>(entry.frame) < count && entry.duration_us >= 0;
        for (const Marker& marker : clip.markers)
          sound = sound && marker.frame < track.frames.size();
      }
    }
    REQUIRE(sound);
    return count;
  }

 private:
  ScratchFolder folder_;
  sprite_import::ImportOptions options_;
};

TEST_CASE("every truncation of a sprite file is refused by name, or is a sound file") {
  SampleImporter importer;
  for (const SpriteSample& sample : sprite_samples()) {
    INFO(sample.format);
    CHECK(value_of(importer.frames_of(sample.bytes)) == sample.frames);
    for (Bytes cut = sample.bytes; !cut.empty();) {
      cut.pop_back();
      INFO(cut.size());
      const Result<std::size_t> frames = importer.frames_of(cut);
      if (frames) {
        REQUIRE_FALSE(sample.shows_its_end);
      } else {
        REQUIRE(mentions(to_string(frames.error()), "sample."));
      }
    }
  }
}

TEST_CASE("a sprite file with a changed byte is refused, or gives sound frames and clips") {
  SampleImporter importer;
  Random random(3);
  for (const SpriteSample& sample : sprite_samples()) {
    INFO(sample.format);
    int refused = 0;
    for (std::size_t at = 0; at < sample.bytes.size(); ++at) {
      INFO(at);
      Bytes changed = sample.bytes;
      changed[at] ^= static_cast<std::byte>(1 << random.between(0, 7));
      refused += importer.frames_of(changed) ? 0 : 1;
    }
    CHECK(refused > 0);
  }
}

}  // namespace
}  // namespace asset::test
