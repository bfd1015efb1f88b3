// What the tools read back from an output folder.

#include "core/file_kind.hpp"
#include "fuzz/targets.hpp"
#include "pipeline/base/output/output_record.hpp"

namespace asset::fuzz {

Result<void> try_output_record(Trial& trial) {
  const auto record = parse_output_record(trial.bytes());
  if (!record) return wrong_kind_error(trial.bytes(), "a record of outputs");
  for (const auto& [key, output] : *record)
    expect(stays_in_folder(output.file), "no name leads out of the folder");
  expect(parse_output_record(bytes_of(format_output_record(*record))) == record,
         "a record reads back the same");
  return {};
}

}  // namespace asset::fuzz
