#include "tisconv/commands.hpp"

int main(int argc, char** argv) {
  using namespace asset::tisconv;
  return asset::cli::run_tool(
      {"tisconv",
       "Converts, checks and upscales the graphics of Infinity Engine games",
       {info_command(), check_command(), convert_command(), export_command(), import_command(),
        area_command(), creature_command(), extract_command(), rename_command(),
        renumber_command()}},
      argc, argv);
}
