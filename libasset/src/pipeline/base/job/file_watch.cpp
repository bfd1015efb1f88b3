#include "pipeline/base/job/file_watch.hpp"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

namespace asset {

void FileWatch::add(const std::filesystem::path& path) {
  const system::FileStatus status = system::status(path);
  std::filesystem::path folder =
      status.kind == system::FileKind::folder ? path : path.parent_path();
  if (folder.empty()) folder = ".";
  const std::lock_guard lock(mutex_);
  const auto [statuses, is_new_folder] = by_folder_.try_emplace(folder);
  if (is_new_folder) monitor_.add(folder);
  const auto [entry, is_new] = statuses->second.try_emplace(path, status);
  if (is_new) poll_order_.push_back(&*entry);
}

bool FileWatch::has_settled_change() {
  // Keeps an idle watch well under 1% of a core. Windows opens a file to read its status.
  constexpr std::size_t idle_polls_per_call = system::is_windows ? 10 : 100;
  const std::lock_guard lock(mutex_);
  bool is_changing = false;
  const auto poll = [&](Statuses::value_type& entry) {
    const system::FileStatus now = system::status(entry.first);
    is_changing = std::exchange(entry.second, now) != now || is_changing;
  };
  for (const std::filesystem::path& folder : monitor_.take_notified())
    std::ranges::for_each(by_folder_.at(folder), poll);
  const std::size_t all = poll_order_.size();
  for (std::size_t left = changed_ ? all : std::min(all, idle_polls_per_call); left > 0; --left)
    poll(*poll_order_[next_to_poll_++ % all]);
  return std::exchange(changed_, is_changing) && !is_changing;
}

void FileWatch::wait_for_change() {
  while (!has_settled_change()) std::this_thread::sleep_for(std::chrono::milliseconds(100));
}

}  // namespace asset
