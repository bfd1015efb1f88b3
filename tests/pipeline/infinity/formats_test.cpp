// The parsers of MOS, BAM, KEY and BIF on damaged bytes. tests/cli holds them against independent
// readers and writers.

#include "core/inflate.hpp"
#include "pipeline/infinity/archive/bif.hpp"
#include "pipeline/infinity/mos_bam/bam.hpp"
#include "pipeline/infinity/mos_bam/mos.hpp"
#include "pipeline/picture/deflate/deflate.hpp"
#include "runtime/infinity/builders.hpp"

namespace asset::test {
namespace {

Bytes formatted_as(Container file, Storage storage) {
  file.storage = storage;
  return format_container(file, Effort::fast);
}

const std::vector<PageBlock> two_blocks{{1000, {0, 0, 4, 4}, {}}, {1001, {8, 4, 4, 4}, {4, 0}}};

std::vector<Bytes> sample_mos_files() {
  Fidelity fidelity;
  const Container plain = *palette_mos(Image({66, 3}, red), Effort::fast, Workers(1), fidelity);
  return {plain.bytes, formatted_as(plain, Storage::compressed),
          paged_mos({8, 4}, two_blocks).bytes};
}

std::vector<Bytes> sample_bam_files() {
  const std::vector<BamFrame> frames{{{3, 2}, {-1, 5}, {0, 0, 0, 0, 2, 3}, 0, 1},
                                     {{2, 2}, {}, {0, 4, 0, 5}, 1, 1}};
  const std::vector<BamCycle> cycles{{1U, 0U, std::nullopt}, {}};
  const Container plain = *palette_bam(frames, cycles, {});
  return {plain.bytes, formatted_as(plain, Storage::compressed),
          paged_bam(frames, cycles, two_blocks)->bytes};
}

Bytes sample_key() {
  ByteWriter key = ByteWriter().text("KEY V1  ");
  key.u32(1).u32(1).u32(24).u32(42).u32(0).u32(36).u16(6).u16(1).text("a.bif", 6);
  return key.text("ICON", 8).u16(0x3E8).u32(0).take();
}

std::vector<Bytes> sample_bifs() {
  const auto begin = [](std::string_view signature) { return ByteWriter().text(signature, 8); };
  ByteWriter writer = begin("BIFFV1  ");
  writer.u32(1).u32(1).u32(20).u32(0).u32(56).u32(4).u32(0x3E8);
  writer.u32(1 << 14).u32(60).u32(2).u32(12).u32(tis_resource_type).text("data");
  const Bytes plain = writer.zeros(16).u32(64).u32(0).take();
  const auto add_part = [](ByteWriter& file, std::span<const std::byte> part) {
    const Bytes stream = deflate_zlib(part, 6);
    file.u32(part.size()).u32(stream.size()).raw(stream);
  };
  ByteWriter whole = begin("BIF V1.0").u32(2).text("a", 2);
  add_part(whole, plain);
  ByteWriter chunked = begin("BIFCV1.0").u32(plain.size());
  add_part(chunked, std::span(plain).first(50));
  add_part(chunked, std::span(plain).subspan(50));
  return {plain, whole.take(), chunked.take()};
}

bool is_sound_mos(const Bytes& file) { return parse_mos(file).ok(); }
bool is_sound_key(const Bytes& file) { return parse_key(file).ok(); }

bool is_sound_bam(const Bytes& file) {
  DiagnosticList warnings;
  return parse_bam(file, &warnings).ok() && warnings.items().empty();
}

bool is_sound_bif(const Bytes& file) {
  DiagnosticList ignored;
  const Result<Bif> bif = Bif::parse(file);
  return bif && bif->extract(0x3E8, {0}, ignored) &&
         bif->extract(tis_resource_type, {1 << 14}, ignored);
}

struct Samples {
  std::vector<Bytes> files;
  bool (*is_sound)(const Bytes&);
};

std::vector<Samples> all_samples() {
  return {{sample_mos_files(), is_sound_mos},
          {sample_bam_files(), is_sound_bam},
          {{sample_key()}, is_sound_key},
          {sample_bifs(), is_sound_bif}};
}

}  // namespace

TEST_CASE("no truncation of a MOS, BAM, KEY or BIF passes unnoticed") {
  for (const auto& [files, is_sound] : all_samples()) {
    for (const Bytes& file : files) {
      INFO(as_text(file).substr(0, 8));
      CHECK(is_sound(file));
      std::vector<std::size_t> unnoticed;
      for (std::size_t length = 0; length < file.size(); ++length) {
        if (is_sound(first_bytes(file, length))) unnoticed.push_back(length);
      }
      CAPTURE(unnoticed);
      CHECK(unnoticed.empty());
    }
  }
}

TEST_CASE("huge fields in a MOS, BAM, KEY or BIF are never followed out of the file") {
  for (const auto& [files, is_sound] : all_samples()) {
    for (const Bytes& file : files) {
      INFO(as_text(file).substr(0, 8));
      for (std::size_t at = 12; at + 4 <= std::min<std::size_t>(file.size(), 120); at += 2) {
        for (const std::uint32_t value : {0U, 0x7FFF'FFFFU, 0xFFFF'FFFFU})
          is_sound(with_u32(file, at, value));
      }
      CHECK_FALSE(is_sound(with_u32(file, 8, 0xFFFF'FFFF)));
    }
  }
}

TEST_CASE("a small BAM cannot claim a large frame") {
  const Bytes file = sample_bam_files()[0];
  CHECK(codes_in(parse_bam(with_u32(file, 24, 0xFFFF'FFFF)).error().diagnostics()) == "F105");
  CHECK(codes_in(parse_bam(with_u32(file, 24, 0x1000'1000)).error().diagnostics()) == "T102");
}

TEST_CASE("a stream that was cut or has another length is refused") {
  Bytes content(300);
  for (std::size_t i = 0; i < content.size(); ++i) content[i] = static_cast<std::byte>(i * i % 7);
  const Bytes stream = deflate_zlib(content, 6);
  const auto inflates = [](const Bytes& bytes, std::size_t length) {
    Bytes out(length);
    return inflate_zlib(bytes, out);
  };
  CHECK(inflates(stream, 300));
  CHECK_FALSE(inflates(stream, 301));
  CHECK_FALSE(inflates(stream, 299));
  for (std::size_t length = 0; length < stream.size(); ++length)
    CHECK_FALSE(inflates(first_bytes(stream, length), 300));
}

}  // namespace asset::test
