// Uses a failed result in the way that its argument names. It must abort with the diagnostic.

#include <asset/draw/draw_context.hpp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string_view>

int main(int /*argc*/, char** argv) {
  // CTest takes a signal for a failure, whatever was printed.
  std::signal(SIGABRT, [](int) { std::_Exit(0); });
  const std::string_view way = argv[1];
  if (way == "arrow") (void)asset::load_atlas("nope.json")->atlas;
  if (way == "star") (void)*asset::load_atlas("nope.json");
  if (way == "value") (void)asset::load_atlas("nope.json").value();
  if (way == "void") asset::Result<void>(asset::load_atlas("nope.json").error()).value();
  std::puts("still running");
}
