#pragma once

namespace asset {

/// Shared ownership of one object of any type, like `std::shared_ptr<const void>`. It exists so
/// that the headers for drawing a clip need not include `<memory>`, which is slow to compile.
class SharedOwner {
 public:
  SharedOwner() = default;
  /// Takes ownership of an object that was made with `new`.
  template <class T>
  explicit SharedOwner(const T* object)
      : SharedOwner(object, [](const void* erased) { delete static_cast<const T*>(erased); }) {}

  SharedOwner(const SharedOwner& other) noexcept : block_(other.block_) {
    if (block_ != nullptr) retain();
  }
  SharedOwner& operator=(SharedOwner other) noexcept {
    Block* const previous = block_;
    block_ = other.block_;
    other.block_ = previous;
    return *this;
  }
  ~SharedOwner() {
    if (block_ != nullptr) release();
  }

 private:
  SharedOwner(const void* object, void (*destroy)(const void*));
  void retain() noexcept;
  void release() noexcept;

  struct Block;
  Block* block_ = nullptr;
};

}  // namespace asset
