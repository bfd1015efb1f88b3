// Pages as atlaspack writes them, loaded as a game does, and sampled by Mesa.

#include <zstd.h>

#include <asset/draw/codes.hpp>
#include <asset/draw/draw_context.hpp>
#include <asset/game/sprites.hpp>
#include <asset/gl/gl_backend.hpp>
#include <asset/image/codes.hpp>
#include <asset/raster/software_backend.hpp>

#include "pipeline/picture/decode/page_image.hpp"
#include "pipeline/picture/texture/astc.hpp"
#include "pipeline/picture/texture/loss.hpp"
#include "pipeline/sprites/pack/pack_atlas.hpp"
#include "pipeline/sprites/pack/settle_formats.hpp"
#include "pipeline/sprites/pack/write/write_atlas.hpp"
#include "runtime/draw/random_cuts.hpp"
#include "runtime/draw/scenes.hpp"
#include "runtime/gl/headless.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

constexpr Size gpu_canvas{128, 96};

/// A glow wherever `sprite` is visible.
Image noise_on_black(Image sprite) {
  Random random(2);
  for (Rgba& texel : sprite.pixels())
    texel = texel.a > 0 ? Rgba{random.byte(), 200, 0, 255} : Rgba{};
  return sprite;
}

/// Packs images as the frames `a`, `b` ... Their layout depends on their sizes alone.
class PackedPages {
 public:
  PackedPages(std::vector<Image> images, std::string_view formats, PackSettings settings = {}) {
    settings.formats = value_of(parse_page_formats(formats));
    settings.effort = Effort::fast;
    settings.merge = false;
    DiagnosticList log;
    Progress progress;
    Job job(log, progress, {.threads = 1});
    value_of(settle_formats(settings, log));
    std::vector<SourceSprite> sprites(images.size());
    for (std::size_t i = 0; i < images.size(); ++i) {
      sprites[i].frame.name = static_cast<char>('a' + i);
      sprites[i].frame.size = images[i].size();
      for (const auto& [name, suffix] : settings.companions)
        sprites[i].companions[name] = noise_on_black(images[i]);
      sprites[i].pixels = std::move(images[i]);
    }
    PackedAtlas atlas = value_of(pack_sprites(std::move(sprites), {}, settings, job));
    OutputSet outputs(manifest(), job);
    value_of(add_atlas({&atlas, 1}, manifest(), settings, outputs, job));
    value_of(outputs.commit());
  }

  [[nodiscard]] std::filesystem::path manifest() const { return folder / "a.atlas.json"; }

  ScratchFolder folder;
};

bool lacks_encoder(std::string_view format) {
  if (!format.starts_with("astc") || check_astc_is_built()) return false;
  WARN("skipped, since this build has no ASTC");
  return true;
}

Image soft_disc() {
  Image disc({61, 47});
  for (int y = 0; y < disc.height(); ++y) {
    for (int x = 0; x < disc.width(); ++x) {
      const int alpha = std::clamp(520 - (x - 30) * (x - 30) - (y - 23) * (y - 23), 0, 255);
      disc.at(x, y) = {static_cast<std::uint8_t>(4 * x), static_cast<std::uint8_t>(5 * y), 200,
                       static_cast<std::uint8_t>(alpha)};
    }
  }
  return disc;
}

/// Frame `a` at each scale and at four subpixel positions, over transparent black.
Image sampled(GlBackend& backend, const Sprites& art, std::initializer_list<float> scales) {
  clear_framebuffer({});
  DrawContext context;
  context.set_sampling(Sampling::bilinear);
  float y = 0;
  for (const float scale : scales) {
    for (const float step : {0.0F, 1.0F, 2.0F, 3.0F}) {
      context.draw_transformed(surface_of(art.atlas(), art.pages(), FrameId{0}),
                               {{scale, 0}, {0, scale}, {step * 30.25F, y + step / 4}});
    }
    y += 24 * scale + 2;
  }
  value_of(context.render(backend));
  return read_framebuffer(gpu_canvas);
}

void draw_unscaled(Backend& backend, const Sprites& art) {
  DrawContext context;
  context.draw(surface_of(art.atlas(), art.pages(), FrameId{0}), {});
  value_of(context.render(backend));
}

/// A frame of noise amid larger and smaller ones in `neighbour`.
std::vector<Image> amid(Rgba neighbour) {
  std::vector<Image> images{Image({23, 21})};
  Random random(1);
  for (Rgba& texel : images[0].pixels()) texel = {random.byte(), random.byte(), 90, 255};
  for (int i = 0; i < 24; ++i) images.emplace_back(Size{9 + i * 7 % 24, 9 + i}, neighbour);
  return images;
}

TEST_CASE("Mesa draws each block format as the tools decode it, and near its source") {
  const auto [format, least_db] = GENERATE(table<std::string_view, double>({{"bc1", 22},
                                                                            {"bc3", 38},
                                                                            {"bc7", 40},
                                                                            {"astc", 38},
                                                                            {"astc5x5", 36},
                                                                            {"astc6x6", 34},
                                                                            {"astc8x8", 30},
                                                                            {"astc10x10", 28},
                                                                            {"astc12x12", 26}}));
  const AlphaMode alpha = GENERATE(AlphaMode::bleed, AlphaMode::premultiply);
  CAPTURE(format, alpha);
  if (lacks_encoder(format)) return;
  const PackedPages packed({soft_disc()}, format, {.alpha = alpha});
  const HeadlessContext context(GENERATE(Profile::core, Profile::embedded));
  bind_framebuffer(gpu_canvas);
  clear_framebuffer({});
  GlBackend gpu = value_of(GlBackend::create());
  draw_unscaled(gpu, value_of(load_sprites(gpu, packed.manifest())));
  const Image drawn = read_framebuffer(gpu_canvas);
  CHECK(glGetError() == GL_NO_ERROR);

  SoftwareBackend software(gpu_canvas);
  draw_unscaled(software,
                value_of(load_sprites(software, packed.manifest(), with_page_decoders({}))));
  SquaredError between_decoders;
  between_decoders.add(software.target().pixels(), drawn.pixels());
  CHECK(between_decoders.psnr_db().value_or(99) > 46);

  software.clear();
  const PackedPages lossless({soft_disc()}, "png");
  draw_unscaled(software, value_of(load_sprites(software, lossless.manifest())));
  SquaredError loss;
  loss.add(software.target().pixels(), drawn.pixels());
  CHECK(loss.psnr_db().value_or(99) > least_db);
}

/// Translucent noise in a cross, which is worth cutting.
Image noisy_cross() {
  Image cross({64, 64});
  Random random(3);
  for (int y = 0; y < cross.height(); ++y) {
    for (int x = 0; x < cross.width(); ++x) {
      if (std::abs(x - 27) < 6 || std::abs(y - 34) < 5)
        cross.at(x, y) = {random.byte(), 255, 90, 160};
    }
  }
  return cross;
}

TEST_CASE("a cut frame shows no seam on compressed and companion pages") {
  const auto format = GENERATE(as<std::string_view>(), "png", "bc7", "bc3", "astc6x6");
  CAPTURE(format);
  if (lacks_encoder(format)) return;
  const HeadlessContext context;
  bind_framebuffer(seam_target);
  GlBackend gpu = value_of(GlBackend::create());
  PackSettings settings{.companions = {{"emissive", "_e"}}};
  const PackedPages whole_files({noisy_cross()}, format, settings);
  const PackedPages lossless_files({noisy_cross()}, "png", settings);
  settings.layout = PageLayout::pieces;
  const PackedPages cut_files({noisy_cross()}, format, settings);
  const Sprites whole = value_of(load_sprites(gpu, whole_files.manifest()));
  const Sprites cut = value_of(load_sprites(gpu, cut_files.manifest()));
  const Sprites lossless = value_of(load_sprites(gpu, lossless_files.manifest()));
  REQUIRE(cut.atlas().frames()[0].pieces.size() >= 3);
  for (int round = 0; round < 12; ++round) {
    const auto picture_of = [&](const Sprites& art) {
      clear_framebuffer({});
      DrawContext frame;
      frame.set_sampling(Sampling::bilinear);
      frame.translate({80.3F, 79.6F});
      const int degrees = round / 2 * 37;
      frame.rotate(static_cast<float>(degrees));
      frame.scale({4.1F, 3.9F});  // The outline, where ties are free, is out of view.
      const auto pages = round % 2 == 0 ? art.pages() : value_of(art.companion_pages("emissive"));
      frame.draw(surface_of(art.atlas(), pages, FrameId{0}), {-32, -32});
      value_of(frame.render(gpu));
      return read_framebuffer(seam_target);
    };
    const Image source = picture_of(lossless);
    Image expected = picture_of(whole);
    Image picture = picture_of(cut);
    // ASTC leaves a haze in empty texels, of which a cut frame draws less.
    for (std::size_t i = 0; i < source.pixels().size(); ++i) {
      if (source.pixels()[i].a == 0) expected.pixels()[i] = picture.pixels()[i] = {};
    }
    CAPTURE(round);
    CHECK(agreement(picture, expected, 4) == 1);
    CHECK(agreement(Image(seam_target), expected, 4) < 0.7);
  }
}

TEST_CASE("no neighbour changes a sprite under trilinear sampling, at any scale") {
  const auto format = GENERATE(as<std::string_view>(), "png", "bc7", "bc3", "astc", "astc6x6");
  const int mipmaps = GENERATE(0, 1, 3);
  const int extrude = mipmaps == 1 ? 1 : 0;
  CAPTURE(format, mipmaps, extrude);
  if (lacks_encoder(format)) return;
  const HeadlessContext context(GENERATE(Profile::core, Profile::embedded));
  bind_framebuffer(gpu_canvas);
  GlBackend gpu = value_of(GlBackend::create());
  const PackSettings settings{.extrude = extrude, .mipmaps = mipmaps};
  const auto picture_amid = [&](Rgba neighbour) {
    const PackedPages packed(amid(neighbour), format, settings);
    return sampled(gpu, value_of(load_sprites(gpu, packed.manifest())),
                   {1.1F, 0.7F, 0.5F, 0.3F, 0.19F, 0.125F, 0.07F});
  };
  const Image picture = picture_amid({255, 0, 255, 255});
  CHECK(picture.at(10, 10).a > 250);
  CHECK((picture == picture_amid({0, 255, 0, 60})));
}

TEST_CASE("the same sampling shows the neighbours of a layout that has no room for its levels") {
  const HeadlessContext context(GENERATE(Profile::core, Profile::embedded));
  bind_framebuffer(gpu_canvas);
  GlBackend gpu = value_of(GlBackend::create());
  const auto picture_amid = [&](Rgba neighbour) {
    const PackedPages packed(amid(neighbour), "png");
    std::string text(as_text(value_of(DiskFileReader().read(packed.manifest()))));
    packed.folder.write("a.atlas.json", text.insert(text.find("\"width\""), "\"mipmaps\": 3, "));
    return sampled(gpu, value_of(load_sprites(gpu, packed.manifest())), {0.19F, 0.125F});
  };
  CHECK((picture_amid({255, 0, 255, 255}) != picture_amid({0, 255, 0, 60})));
}

TEST_CASE("levels are weighted by alpha, and an extruded tile is opaque to its edge in each") {
  const auto format = GENERATE(as<std::string_view>(), "png", "bc7", "bc3", "astc");
  CAPTURE(format);
  if (lacks_encoder(format)) return;
  const HeadlessContext context(GENERATE(Profile::core, Profile::embedded));
  bind_framebuffer(gpu_canvas);
  GlBackend gpu = value_of(GlBackend::create());
  const auto shrunk = [&](Image image, const PackSettings& settings) {
    const PackedPages packed({std::move(image)}, format, settings);
    return sampled(gpu, value_of(load_sprites(gpu, packed.manifest())), {0.25F});
  };
  // One texel in 16 is red, and the others hide green. Level 0 alone would show none of it.
  Image dots({32, 32}, {0, 255, 0, 0});
  for (int i = 0; i < 64; ++i) dots.at(i % 8 * 4, i / 8 * 4) = {255, 0, 0, 255};
  const Rgba mean = shrunk(dots, {.alpha = AlphaMode::keep, .mipmaps = 2}).at(4, 4);
  CHECK(std::abs(mean.a - 16) <= 1);
  CHECK(std::abs(mean.r - 16) <= 1);
  CHECK(mean.g == 0);

  const Image tiles = shrunk(Image({28, 20}, {0, 0, 255, 255}), {.extrude = 1, .mipmaps = 2});
  CHECK(std::ranges::count(tiles.pixels(), 255, &Rgba::a) == 4 * 7 * 5);
}

TEST_CASE("a game gets the first format that its backend or its decoders take") {
  const HeadlessContext context(GENERATE(Profile::core, Profile::embedded));
  GlBackend gpu = value_of(GlBackend::create());
  SoftwareBackend software({1, 1});
  const PackedPages packed({soft_disc()}, "bc7,webp,png", {.zstd = true});
  const auto only = [&](std::initializer_list<const char*> names) {
    MemoryFiles files;
    files.put("a.atlas.json", value_of(DiskFileReader().read(packed.manifest())));
    for (const char* name : names)
      files.put(name, value_of(DiskFileReader().read(packed.folder / name)));
    return files;
  };
  MemoryFiles blocks = only({"a-0.bc7.ktx2"}), webp = only({"a-0.webp"}), png = only({"a-0.png"});
  CHECK(load_sprites(gpu, "a.atlas.json", {.files = &blocks, .decompress_zstd = ZSTD_decompress}));
  CHECK(load_sprites(software, "a.atlas.json", with_page_decoders({&webp})));
  CHECK(load_sprites(software, "a.atlas.json", {&png}));
  CHECK(load_atlas("a.atlas.json", {&png}));
  const auto refused = load_sprites(gpu, "a.atlas.json", {&blocks});
  CHECK(code_of(refused) == codes::decoder_missing);
  CHECK(mentions(to_string(refused.error()), "a-0.bc7.ktx2"));
  CHECK(mentions(to_string(refused.error()), "ZSTD_decompress"));

  for (const char* format : {"bc7", "webp"}) {
    const PackedPages alone({soft_disc()}, format);
    CHECK(code_of(load_sprites(software, alone.manifest())) == codes::decoder_missing);
  }
}

TEST_CASE("OpenGL is given no levels that do not fit their texture") {
  const HeadlessContext context(GENERATE(Profile::core, Profile::embedded));
  GlBackend gpu = value_of(GlBackend::create());
  const std::vector<std::byte> block(16);
  CHECK(gpu.upload_texture({TextureFormat::bc7, {2, 2}, true, {block, block}}));
  for (const TextureData& wrong : {TextureData{TextureFormat::bc7, {2, 2}},
                                   {TextureFormat::bc7, {8, 4}, true, {block}},
                                   {TextureFormat::bc7, {2, 2}, true, {block, block, block}}})
    CHECK(code_of(gpu.upload_texture(wrong)) == codes::texture_size_invalid);
  CHECK(glGetError() == GL_NO_ERROR);
}

}  // namespace
}  // namespace asset::test
