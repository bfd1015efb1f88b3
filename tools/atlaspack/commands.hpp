#pragma once

#include "cli/tool.hpp"

namespace asset::atlaspack {

[[nodiscard]] cli::Command pack_command();
[[nodiscard]] cli::Command recipe_command();
[[nodiscard]] cli::Command unpack_command();
[[nodiscard]] cli::Command check_command();
[[nodiscard]] cli::Command info_command();

inline cli::Operand atlas_operand() { return cli::built_file("ATLAS", "A NAME.atlas.json"); }
inline cli::Flag no_verify_flag() {
  return {"--no-verify", "", "Accept pages whose pixels were changed"};
}

}  // namespace asset::atlaspack
