#pragma once

#include <string>
#include <string_view>

namespace asset {

// Both return text that is not UTF-8 unchanged.

/// Returns Unicode's composed form, NFC. macOS may store the accents of a file's name apart.
[[nodiscard]] std::string to_nfc(std::string_view text);
/// Returns a form that is equal for texts that differ only in letter case, in any script.
[[nodiscard]] std::string fold_case(std::string_view text);

}  // namespace asset
