// The effects, in what GLSL and C++ have in common: the OpenGL backend hands this text to the
// driver, and the software backend includes it. It keeps to arithmetic and square roots, which
// round alike everywhere.

// A pixel shows what lies `shift` away from it, with the premultiplied `paint` over that. Neither
// part of a shift exceeds the effect's strength.
struct Shade {
  vec2 shift;
  vec4 paint;
};

Shade shade_of(vec2 shift, vec4 paint) {
  Shade result;
  result.shift = shift;
  result.paint = paint;
  return result;
}

Shade untouched() { return shade_of(vec2(0.0f, 0.0f), vec4(0.0f, 0.0f, 0.0f, 0.0f)); }

float unit(float x) { return min(1.0f, max(0.0f, x)); }

// Rises smoothly from 0 to 1 as x does.
float ease(float x) {
  float t = unit(x);
  return t * t * (3.0f - 2.0f * t);
}

// 1 at 0, and 0 from 1 away.
float bump(float x) {
  float rest = unit(1.0f - x * x);
  return rest * rest;
}

// From -1 to 1.
float lattice(uint x, uint y) {
  uint bits = x * 0x9E3779B1u + y * 0x85EBCA77u;
  bits = (bits ^ (bits >> 15u)) * 0x2C1B3C6Du;
  bits = (bits ^ (bits >> 12u)) * 0x297A2D39u;
  return float(bits >> 16u) / 32767.5f - 1.0f;
}

// Smooth, from -1 to 1. It repeats after `rows` along y, which must be a power of two.
float waves(vec2 at, uint rows, uint seed) {
  float x = min(1e6f, max(-1e6f, at.x));
  float y = min(1e6f, max(-1e6f, at.y));
  uint left = uint(int(floor(x))) + 7919u * seed;
  uint top = uint(int(floor(y))) & (rows - 1u);
  uint bottom = (top + 1u) & (rows - 1u);
  float across = ease(x - floor(x));
  return mix(mix(lattice(left, top), lattice(left + 1u, top), across),
             mix(lattice(left, bottom), lattice(left + 1u, bottom), across), ease(y - floor(y)));
}

// `at` is from the centre.
Shade shockwave(vec2 at, float outer, float width, float strength) {
  float away = sqrt(at.x * at.x + at.y * at.y);
  float across = (away - outer) / (0.5f * width) + 1.0f;
  if (abs(across) >= 1.0f) return untouched();
  // The slope of a crest, from -1 to 1. Its front catches the light, and its back is in shadow.
  float slope = 3.49f * across * bump(across);
  float force = unit(abs(strength) / 5.0f);
  float gleam = 0.2f * force * bump(1.6f * across - 0.5f);
  float shadow = 0.16f * force * bump(2.0f * across + 1.0f);
  return shade_of(at * (-slope * strength / max(away, 0.5f * width)),
                  vec4(0.85f * gleam, 0.93f * gleam, gleam, gleam + shadow));
}

// `at` is from the top left.
Shade glass(vec2 at, vec2 size, float bevel, float strength) {
  float inside = min(min(at.x, size.x - at.x), min(at.y, size.y - at.y));
  if (inside <= 0.0f) return untouched();
  float rim = max(bevel, 0.001f);
  // How the rim leans: 1 at the left and top edges, and -1 at the others.
  vec2 lean = vec2(ease(1.0f - at.x / rim) - ease(1.0f - (size.x - at.x) / rim),
                   ease(1.0f - at.y / rim) - ease(1.0f - (size.y - at.y) / rim));
  vec2 cell = at * (1.0f / (3.0f * rim));
  vec2 uneven = vec2(waves(cell, 1024u, 1u), waves(cell, 1024u, 2u)) * unit(bevel);

  float diagonal = (at.x + 0.6f * at.y) / (size.x + 0.6f * size.y) + 0.012f * uneven.x;
  float streaks = 0.16f * bump((diagonal - 0.3f) * 9.0f) + 0.1f * bump((diagonal - 0.45f) * 32.0f);
  float facing = 0.5f * (lean.x + lean.y);
  float edge = 0.3f * bump((inside - 0.1f * rim) / (0.2f * rim));
  float gleam = unit(streaks + edge + 0.5f * unit(facing));
  float body = (0.12f + 0.4f * unit(-facing)) * (1.0f - gleam);
  vec4 paint = vec4(0.94f * gleam + 0.04f, 0.98f * gleam + 0.075f, gleam + 0.09f, gleam + body);
  float cover = unit(2.0f * inside);
  return shade_of((lean * 0.65f + uneven * 0.35f) * (strength * cover), paint * cover);
}

// One channel of a flame. The more of it the fire's colour has, the less heat makes it shine.
float flame_level(float tone, float heat) {
  float cool = 0.85f * tone * tone;
  return cool + (1.0f - cool) * (0.65f + 0.35f * unit(2.0f * tone)) *
                    ease(1.45f * heat + 1.6f * tone - 0.82f);
}

// `at` is from the middle of the bottom. `phase` runs from 0 to 1, and every wave is back by then.
Shade fire(vec2 at, vec2 size, float phase, uint seed, float strength, vec4 tone) {
  // In flame heights, and upward.
  float x = at.x / size.y;
  float y = -at.y / size.y;
  float half_width = 0.5f * size.x / size.y;
  float air = ease((half_width + 0.25f - abs(x)) * 3.0f) * ease(y * 3.0f) * ease(1.75f - y);
  vec2 shift = vec2(0.0f, 0.0f);
  if (air > 0.0f) {
    vec2 cell = vec2(7.0f * x, 9.0f * y - 32.0f * phase);
    vec2 ripple = vec2(waves(cell, 32u, seed + 11u), 0.5f * waves(cell, 32u, seed + 12u));
    shift = ripple * (air * strength);
  }
  if (y <= 0.0f || y >= 1.0f || abs(x) >= half_width) {
    return shade_of(shift, vec4(0.0f, 0.0f, 0.0f, 0.0f));
  }

  // The flames sway more as they rise, and tear into tongues.
  float sway = x + 0.16f * y * waves(vec2(2.0f * x, 2.0f * y - 8.0f * phase), 8u, seed);
  float tongues = 0.6f * waves(vec2(7.0f * sway, 2.6f * y - 16.0f * phase), 16u, seed + 1u) +
                  0.28f * waves(vec2(14.0f * sway, 6.0f * y - 32.0f * phase), 32u, seed + 2u) +
                  0.12f * waves(vec2(28.0f * sway, 13.0f * y - 64.0f * phase), 64u, seed + 3u);
  float flank = min(half_width, 0.5f);
  float outward = unit(1.0f - (half_width - abs(sway)) / flank);
  float root = unit(1.0f - 5.0f * y);
  float heat = 1.05f - 1.3f * y - 1.1f * outward * outward + (0.12f + 0.62f * y) * tongues -
               root * root * (0.25f + outward * outward);
  heat = unit(heat) * ease((1.0f - y) * 6.0f) * ease(y * 22.0f) *
         ease((half_width - abs(x)) / (0.2f * flank));
  vec4 flame = vec4(flame_level(tone.r, heat), flame_level(tone.g, heat), flame_level(tone.b, heat),
                    0.55f + 0.45f * ease(heat * 2.0f));
  return shade_of(shift, flame * (ease(heat * 5.0f) * tone.a));
}

// `kind` counts as the alternatives of `Effect` do.
Shade shade(int kind, vec2 at, vec2 size, float strength, float phase, float variety, vec4 tone) {
  if (kind == 0) return shockwave(at, size.x, size.y, strength);
  if (kind == 1) return glass(at, size, variety, strength);
  return fire(at, size, phase, uint(variety) * 16u, strength, tone);
}
