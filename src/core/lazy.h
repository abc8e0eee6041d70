#pragma once

#include <mutex>
#include <optional>

namespace ccalab {

// A value that is initialised on first use and shared between threads.
template <typename T>
class Lazy {
 public:
  // Returns the value, calling `make_value()` if no call has yet stored one.
  template <typename Factory>
  const T& get(const Factory& make_value) const {
    const std::scoped_lock lock(mutex_);
    if (!value_) value_.emplace(make_value());
    return *value_;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::optional<T> value_;
};

}  // namespace ccalab
