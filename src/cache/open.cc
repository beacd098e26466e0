#include "cache/open.h"

#include "cache/local_store.h"
#include "cache/redis_store.h"

namespace superopt::cache {

Cache open_cache(const std::string &choice) {
  std::unique_ptr<Store> local;
  if (const auto settings = local_settings(choice))
    local = std::make_unique<LocalStore>(*settings);
  if (!is_url(choice))
    return Cache(std::move(local));

  RedisAddress address = parse_redis_url(choice);
  const char *password = std::getenv("SUPEROPT_REDIS_PASSWORD");
  if (!address.password && password && *password)
    address.password = password;
  return Cache(std::move(local), std::make_unique<RedisStore>(std::move(address)));
}

} // namespace superopt::cache
