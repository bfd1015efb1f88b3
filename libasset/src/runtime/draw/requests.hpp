#pragma once

#include <algorithm>
#include <array>
#include <asset/draw/draw_list.hpp>
#include <cstdint>
#include <span>
#include <vector>

namespace asset {

/// An array that is filled anew each frame. Unlike a vector, it hands out room without clearing it.
template <class T>
class Pile {
 public:
  /// The place after the last item. Moves the items when it must grow.
  [[nodiscard]] T* room_for(std::size_t count) {
    if (size_ + count > room_) [[unlikely]] {
      reserve(std::max(2 * room_, size_ + count));
    }
    return storage_.data() + size_;
  }
  /// Counts what was written there.
  void keep(std::size_t count) noexcept { size_ += count; }
  [[nodiscard]] T* extend(std::size_t count) {
    T* const place = room_for(count);
    keep(count);
    return place;
  }
  void reserve(std::size_t count) {
    if (count <= room_) return;
    storage_.resize(count);
    room_ = count;
  }
  /// Leaves `other` empty, with room for as many again.
  void take_items_of(Pile& other) {
    std::swap(*this, other);
    other.clear();
    other.reserve(size_);
  }
  void clear() noexcept { size_ = 0; }

  [[nodiscard]] std::size_t size() const noexcept { return size_; }
  [[nodiscard]] std::size_t room() const noexcept { return room_; }
  [[nodiscard]] std::span<const T> items() const noexcept { return {storage_.data(), size_}; }

 private:
  std::vector<T> storage_;
  std::size_t size_ = 0;
  std::size_t room_ = 0;
};

/// What requests must share to form a batch.
struct Material {
  Texture texture;
  std::uint32_t state = 0;  ///< The number of a state block.
  friend constexpr bool operator==(const Material&, const Material&) = default;
};

/// Small, because the sort leaves them to be read in no order. Their vertices never move.
struct Request {
  // Added to the number of a material, for what is not a quad.
  static constexpr std::uint32_t mesh = 1U << 30;
  static constexpr std::uint32_t command = 1U << 31;

  std::uint32_t tag;
  std::uint32_t subject;  ///< A quad's first vertex, or the number of a mesh or a command.

  [[nodiscard]] std::uint32_t material() const { return tag % mesh; }
};

/// A part of a layer's mesh indices.
struct Mesh {
  std::size_t first;
  std::size_t count;
};

/// One layer's requests, in the order given.
struct LayerRequests {
  Pile<Request> requests;
  Pile<std::int64_t> depths;
  Pile<std::uint32_t> mesh_indices;
  std::vector<Mesh> meshes;
  std::vector<Command> commands;

  void clear() noexcept {
    requests.clear();
    depths.clear();
    mesh_indices.clear();
    meshes.clear();
    commands.clear();
  }
};

/// The two triangles of four vertices.
inline constexpr std::array<std::uint32_t, 6> quad_indices{0, 1, 2, 0, 2, 3};

}  // namespace asset
