#pragma once

#include <asset/core/file_reader.hpp>
#include <asset/core/result.hpp>
#include <asset/sprite/atlas.hpp>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace asset {

// Each is a name's rank in the byte order of its machine's names of that kind.
enum class StateId : std::uint16_t {};
enum class FlagId : std::uint16_t {};
enum class TagId : std::uint16_t {};
/// What the game tells a machine.
enum class EventId : std::uint16_t {};
/// What a machine emits for the game.
enum class SignalId : std::uint16_t {};

struct MachineDefinition;
struct MachineBinding;

/// A validated `*.machine.json`. It never changes; copies share it, and so may threads.
class Machine {
 public:
  // The names, by id.
  [[nodiscard]] std::span<const std::string> states() const noexcept;
  [[nodiscard]] std::span<const std::string> flags() const noexcept;
  [[nodiscard]] std::span<const std::string> tags() const noexcept;
  [[nodiscard]] std::span<const std::string> events() const noexcept;
  [[nodiscard]] std::span<const std::string> signals() const noexcept;

  // Ask once, and keep the id. The error suggests a name.
  [[nodiscard]] Result<StateId> find_state(std::string_view name) const;
  [[nodiscard]] Result<FlagId> find_flag(std::string_view name) const;
  [[nodiscard]] Result<TagId> find_tag(std::string_view name) const;
  [[nodiscard]] Result<EventId> find_event(std::string_view name) const;
  [[nodiscard]] Result<SignalId> find_signal(std::string_view name) const;

  /// Requires ids of this machine.
  [[nodiscard]] bool has_tag(StateId state, TagId tag) const noexcept;

 private:
  friend Result<Machine> parse_machine(std::span<const std::byte> text, std::string_view file);
  friend const MachineDefinition& definition_of(const Machine& machine) noexcept;
  explicit Machine(std::shared_ptr<const MachineDefinition> definition) noexcept
      : definition_(std::move(definition)) {}

  std::shared_ptr<const MachineDefinition> definition_;
};

/// Reports every fault, each with its line in `file`.
[[nodiscard]] Result<Machine> parse_machine(std::span<const std::byte> text,
                                            std::string_view file = {});
/// With no `files`, reads from the disk.
[[nodiscard]] Result<Machine> load_machine(const std::filesystem::path& path,
                                           FileReader* files = nullptr);

/// A machine with its clips and markers resolved in one atlas. It keeps a copy of both, so it can
/// be stored and moved freely. All characters with the same art can share one.
class BoundMachine {
 public:
  /// Puts `clip_prefix` before each clip's name. If that is empty, and the atlas's recipe names a
  /// machine file of this name once, uses the recipe's prefix. Fails when a clip or a marker is
  /// missing, and when states could hand over to each other without time passing.
  [[nodiscard]] static Result<BoundMachine> bind(Machine machine, const Atlas& atlas,
                                                 std::string_view clip_prefix = {});

  [[nodiscard]] const Machine& machine() const noexcept { return machine_; }
  [[nodiscard]] const Atlas& atlas() const noexcept { return atlas_; }

 private:
  friend const MachineBinding& binding_of(const BoundMachine& machine) noexcept;
  BoundMachine(Machine machine, Atlas atlas, std::shared_ptr<const MachineBinding> binding) noexcept
      : machine_(std::move(machine)), atlas_(std::move(atlas)), binding_(std::move(binding)) {}

  Machine machine_;
  Atlas atlas_;
  std::shared_ptr<const MachineBinding> binding_;
};

/// Loads and binds a machine of the recipe that `atlas` was packed from, out of the folder of
/// `manifest`. `name` is the machine file's name without `.machine.json`, with its clip prefix in
/// front if that is needed to tell it from others. It may be empty if the recipe has one machine.
[[nodiscard]] Result<BoundMachine> load_packed_machine(const Atlas& atlas,
                                                       const std::filesystem::path& manifest,
                                                       std::string_view name = {},
                                                       FileReader* files = nullptr);

}  // namespace asset
