// Plays examples/game with the software backend, as the reference for its port to the browser.
//   lanterns_replay DATA WIDTH HEIGHT < steps > pictures
// Each step is a line "X Y JUMP SWING MILLISECONDS SHOOT". A step that shoots writes its raw RGBA,
// and to stderr the number of bushes left.

#include <asset/raster/software_backend.hpp>
#include <cstdio>
#include <iostream>
#include <string>

#include "game.hpp"

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const asset::Size screen{std::stoi(argv[2]), std::stoi(argv[3])};
  asset::SoftwareBackend backend(screen);
  Game game(argv[1], backend);
  asset::DrawContext context;
  Controls controls;
  int elapsed_ms = 0;
  bool shoot = false;
  while (std::cin >> controls.steering.x >> controls.steering.y >> controls.jump >>
         controls.swing >> elapsed_ms >> shoot) {
    game.update(controls, std::chrono::milliseconds(elapsed_ms));
    if (!shoot) continue;
    game.draw(context, screen);
    backend.clear({24, 28, 60, 255});
    context.render(backend).value();
    const auto pixels = backend.target().pixels();
    std::fwrite(pixels.data(), 1, pixels.size_bytes(), stdout);
    std::cerr << game.bushes_left() << '\n';
  }
}
