// Remembers the answers to problems: in memory, in a store on this machine, and in one that is
// shared with others. Anyone may have written to the shared one, so its answers are hearsay.
#pragma once

#include <functional>
#include <memory>
#include <unordered_map>

#include "cache/store.h"

namespace superopt::cache {

enum class Trust : std::uint8_t {
  safe,      ///< It cannot lead to wrong code, even if it is a lie.
  unchecked, ///< Only working it out again would tell.
  wrong,
};

class Cache {
public:
  /// Judges an answer from the shared store, which may be any bytes.
  using Vetting = std::function<Trust(const std::string &answer)>;

  /// With no store, answers last as long as the object.
  explicit Cache(std::unique_ptr<Store> store = nullptr, std::unique_ptr<Store> shared = nullptr)
      : store_(std::move(store)), shared_(std::move(shared)) {}

  /// The answer under `key`, or null. It stays valid until the next insert under that key. The
  /// shared store is asked only if `vet` is given, which may use the cache itself.
  const std::string *find(const std::string &key, const Vetting &vet = {});
  void insert(const std::string &key, std::string answer);

  /// Writes out what is new. Returns why a store failed, or an empty string.
  std::string flush();

  [[nodiscard]] std::uint64_t hits() const { return hits_; }
  [[nodiscard]] std::uint64_t misses() const { return misses_; }
  /// The hits that came over the network.
  [[nodiscard]] std::uint64_t shared_hits() const { return shared_hits_; }
  /// How many shared answers were found wrong.
  [[nodiscard]] std::uint64_t lies() const { return lies_; }

private:
  std::optional<std::string> find_stored(const std::string &key, const Vetting &vet);

  std::unique_ptr<Store> store_;
  std::unique_ptr<Store> shared_;
  std::unordered_map<std::string, std::string> memory_;
  std::uint64_t hits_ = 0;
  std::uint64_t misses_ = 0;
  std::uint64_t shared_hits_ = 0;
  std::uint64_t lies_ = 0;
};

} // namespace superopt::cache
