// Remembers the answers to problems, in memory and in a store behind it.
#pragma once

#include <memory>
#include <unordered_map>

#include "cache/store.h"

namespace superopt::cache {

class Cache {
public:
  /// With no store, answers last as long as the object.
  explicit Cache(std::unique_ptr<Store> store = nullptr) : store_(std::move(store)) {}

  /// The answer under `key`, or null. It stays valid until the next insert under that key.
  const std::string *find(const std::string &key);
  void insert(const std::string &key, std::string answer);

  /// Writes out what is new. Returns why the store failed, or an empty string.
  std::string flush();

  [[nodiscard]] std::uint64_t hits() const { return hits_; }
  [[nodiscard]] std::uint64_t misses() const { return misses_; }

private:
  std::unique_ptr<Store> store_;
  std::unordered_map<std::string, std::string> memory_;
  std::uint64_t hits_ = 0;
  std::uint64_t misses_ = 0;
};

} // namespace superopt::cache
