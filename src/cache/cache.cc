#include "cache/cache.h"

#include "fingerprint.h"

namespace superopt::cache {
namespace {

/// Another version of the search or the solver may answer differently.
std::string stored_key(const std::string &key) { return SUPEROPT_FINGERPRINT + key; }

/// Local copies of shared answers are kept apart, so that they never pass for this machine's own.
std::string hearsay_key(const std::string &key) { return "shared " + stored_key(key); }

} // namespace

std::optional<std::string> Cache::find_stored(const std::string &key, const Vetting &vet) {
  std::optional<std::string> answer = store_ ? store_->get(stored_key(key)) : std::nullopt;
  if (answer || !shared_ || !vet)
    return answer;
  answer = store_ ? store_->get(hearsay_key(key)) : std::nullopt;
  const bool is_copy = answer.has_value();
  if (!is_copy)
    answer = shared_->get(stored_key(key));
  if (!answer)
    return std::nullopt;
  if (const Trust trust = vet(*answer); trust != Trust::safe) {
    lies_ += trust == Trust::wrong ? 1 : 0;
    return std::nullopt;
  }
  if (!is_copy) {
    ++shared_hits_;
    if (store_)
      store_->put(hearsay_key(key), *answer);
  }
  return answer;
}

const std::string *Cache::find(const std::string &key, const Vetting &vet) {
  auto found = memory_.find(key);
  if (found == memory_.end()) {
    std::optional<std::string> stored = find_stored(key, vet);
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
  if (shared_)
    shared_->put(stored_key(key), answer);
  memory_.insert_or_assign(key, std::move(answer));
}

std::string Cache::flush() {
  std::string failures;
  for (Store *store : {store_.get(), shared_.get()}) {
    if (!store)
      continue;
    store->flush();
    if (const std::string failure = store->failure(); !failure.empty())
      failures += (failures.empty() ? "" : "; ") + failure;
  }
  return failures;
}

} // namespace superopt::cache
