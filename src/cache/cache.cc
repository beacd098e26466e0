#include "cache/cache.h"

#include "fingerprint.h"

namespace superopt::cache {
namespace {

/// Another version of the search or the solver may answer differently.
std::string stored_key(const std::string &key) { return SUPEROPT_FINGERPRINT + key; }

} // namespace

const std::string *Cache::find(const std::string &key) {
  auto found = memory_.find(key);
  if (found == memory_.end()) {
    std::optional<std::string> stored = store_ ? store_->get(stored_key(key)) : std::nullopt;
    if (!stored) {
      ++misses_;
      return nullptr;
    }
    found = memory_.emplace(key, std::move(*stored)).first;
  }
  ++hits_;
  return &found->second;
}

void Cache::insert(const std::string &key, std::string answer) {
  if (store_)
    store_->put(stored_key(key), answer);
  memory_.insert_or_assign(key, std::move(answer));
}

std::string Cache::flush() {
  if (!store_)
    return {};
  store_->flush();
  return store_->failure();
}

} // namespace superopt::cache
