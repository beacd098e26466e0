#pragma once

#include <optional>
#include <string>

namespace superopt::cache {

/// A place where results outlive the process. A store that fails acts as an empty one.
class Store {
public:
  virtual ~Store() = default;

  /// Exactly what was put under exactly this key, or nothing.
  virtual std::optional<std::string> get(const std::string &key) = 0;
  /// May be held back until flush().
  virtual void put(const std::string &key, const std::string &value) = 0;
  virtual void flush() = 0;
  /// Why the store has stopped working, or empty.
  [[nodiscard]] virtual std::string failure() const = 0;
};

} // namespace superopt::cache
