#include "pipeline/base/output/file_names.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "pipeline/base/job/codes.hpp"

namespace asset {
namespace {

bool is_windows_device(std::string_view name) {
  const std::string stem = lower_ascii(trim(name.substr(0, name.find('.'))));
  if (stem.starts_with("com") || stem.starts_with("lpt")) {
    const std::string_view port = std::string_view(stem).substr(3);
    return (port.size() == 1 && port[0] >= '0' && port[0] <= '9') || port == "¹" || port == "²" ||
           port == "³";
  }
  return stem == "con" || stem == "prn" || stem == "aux" || stem == "nul" || stem == "conin$" ||
         stem == "conout$";
}

bool windows_forbids(char letter) {
  return static_cast<unsigned char>(letter) < ' ' ||
         std::string_view(":\\?*\"|<>").find(letter) != std::string_view::npos;
}

}  // namespace

std::string portable_path(std::string_view path, std::string_view also_unfit) {
  std::string portable;
  for (const std::string_view each : split(path, '/')) {
    std::string name(each.empty() ? "_" : each);
    for (char& letter : name) {
      if (windows_forbids(letter) || also_unfit.find(letter) != std::string_view::npos)
        letter = '_';
    }
    for (char* end : {&name.front(), &name.back()}) {
      if (*end == '.' || *end == ' ') *end = '_';
    }
    portable += concat(portable.empty() ? "" : "/", is_windows_device(name) ? "_" : "", name);
  }
  return portable;
}

Result<void> check_windows_name(const std::filesystem::path& path) {
  const std::string name = to_utf8(path.filename());
  if (const auto letter = std::find_if(name.begin(), name.end(), windows_forbids);
      letter != name.end())
    return Error(codes::name_unfit, {to_utf8(path)},
                 concat("Windows allows no ", *letter, " in a file's name"));
  if (is_windows_device(name))
    return Error(codes::name_unfit, {to_utf8(path)}, "Windows keeps this name for a device");
  return {};
}

}  // namespace asset
