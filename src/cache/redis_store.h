// The cache that machines share: a Redis or Valkey server.
//
// One object waits for the server for a quarter of a second in all, beyond what a nearby server
// needs. After that, or any other failure, it acts as an empty store. A forked child sees an empty
// store too, as it may not use its parent's connection and should not wait all over again.
#pragma once

#include <chrono>
#include <memory>
#include <vector>

#include <unistd.h>

#include "cache/redis_address.h"
#include "cache/store.h"

struct redisContext;

namespace superopt::cache {

class RedisStore : public Store {
public:
  using Clock = std::chrono::steady_clock;

  /// The server is not contacted until it is needed.
  explicit RedisStore(RedisAddress address,
                      Clock::duration patience = std::chrono::milliseconds(250))
      : address_(std::move(address)), most_patience_(patience) {}

  std::optional<std::string> get(const std::string &key) override;
  void put(const std::string &key, const std::string &value) override;
  void flush() override;
  /// Never holds the user or the password.
  [[nodiscard]] std::string failure() const override { return failure_; }

private:
  using Command = std::vector<std::string>;
  struct Disconnect {
    void operator()(redisContext *context) const;
  };

  [[nodiscard]] bool usable() const { return failure_.empty() && owner_ == getpid(); }
  std::optional<std::string> attempt(const std::vector<Command> &commands);
  void connect();
  std::optional<std::string> exchange(const std::vector<Command> &commands);
  void transfer(Clock::time_point deadline);

  RedisAddress address_;
  Clock::duration most_patience_;
  Clock::duration patience_ = most_patience_;
  pid_t owner_ = getpid();
  std::unique_ptr<redisContext, Disconnect> context_;
  std::vector<Command> writes_;
  std::string failure_;
};

} // namespace superopt::cache
