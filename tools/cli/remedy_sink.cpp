#include "cli/remedy_sink.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>
#include <asset/core/file_reader.hpp>
#include <asset/infinity/codes.hpp>
#include <utility>

#include "core/text.hpp"
#include "pipeline/picture/decode/decode_image.hpp"

namespace asset::cli {
namespace {

struct FlagAdvice {
  Code code;
  std::string_view flag;
  std::string_view remedy;  // The flag follows.
};

constexpr FlagAdvice flag_advice[] = {
    {codes::page_missing, "--pages-in", "put it beside the file, or name its folder with "},
    {codes::liquid_missing, "--pages-in", "extract it from the game, and name its folder with "},
    {codes::tile_size_guessed, "--assume-tile-size", "if this is wrong, pass "},
};

// Guesses from the name alone, so call it only for a file that was refused.
std::string_view builder_of(const std::string& file) {
  const std::string name = lower_ascii(file);
  if (has_art_extension(name) || name.ends_with(".pack.json")) return "atlaspack pack";
  for (const char* ending : {".tmx", ".tmj", ".csv"}) {
    if (name.ends_with(ending)) return "isobake bake";
  }
  return {};
}

// Word processors and chat programs replace the quotes in pasted JSON.
void advise_on_curly_quotes(Diagnostic& diagnostic) {
  const std::filesystem::path path = path_from_utf8(diagnostic.place.file);
  std::error_code ignored;
  if (diagnostic.code != codes::json_syntax || !is_regular_file(path, ignored)) return;
  const Result<Bytes> bytes = DiskFileReader().read(path);
  const std::string text = bytes ? decode_text(*bytes) : "";
  const std::vector<std::string_view> lines = split(text, '\n');
  if (diagnostic.place.line == 0 || diagnostic.place.line > lines.size()) return;
  for (std::string_view rest = lines[diagnostic.place.line - 1]; !rest.empty();) {
    const char32_t character = take_code_point(rest).value_or(0);
    if (character >= 0x201C && character <= 0x201F)
      diagnostic.remedy = "this line has curly quotes: use straight double quotes (\")";
  }
}

}  // namespace

void RemedySink::write(Diagnostic diagnostic) {
  name_flag(diagnostic);
  advise_on_curly_quotes(diagnostic);
  const std::string file = diagnostic.place.file;
  const bool is_misread = diagnostic.code == codes::wrong_kind || *diagnostic.code.id == 'J';
  const std::string_view builder = is_misread && should_be_built(file) ? builder_of(file) : "";
  if (builder.empty()) return sink_.write(std::move(diagnostic));
  if (std::exchange(has_named_source_, true)) return;
  sink_.error(codes::wrong_kind, {file},
              concat("this is a source, and `", command_.name, "` takes a built file"),
              concat("run `", builder, "` on it first, and name the file that it writes"));
}

void RemedySink::name_flag(Diagnostic& diagnostic) const {
  for (const auto& [code, flag, remedy] : flag_advice) {
    if (diagnostic.code == code && diagnostic.remedy.empty() &&
        std::ranges::count(command_.flags, flag, &Flag::names) != 0)
      diagnostic.remedy = concat(remedy, flag);
  }
}

bool RemedySink::should_be_built(const std::string& file) const {
  return std::ranges::any_of(command_.operands, [&](const Operand& operand) {
    return operand.is_built && to_utf8(arguments_.path(operand.name)) == file;
  });
}

}  // namespace asset::cli
