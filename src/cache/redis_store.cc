#include "cache/redis_store.h"

#include <utility>

#include <fmt/format.h>
#include <hiredis/hiredis.h>
#include <poll.h>

#include "support/signal_ignored.h"

namespace superopt::cache {
namespace {

using namespace std::chrono_literals;

constexpr const char *key_prefix = "superopt:1:";
/// Entries of old versions are never read again, so all expire.
constexpr const char *lifetime_seconds = "2592000";
constexpr std::size_t entries_per_pipeline = 2000;
// What a server on the same network needs. Only a wait beyond this uses up patience.
constexpr auto fair_round_trip = 2ms;
constexpr auto fair_time_per_command = 20us;

/// The code of an error reply, such as WRONGPASS. The rest may quote the command, password and all.
std::string error_code(const redisReply &reply) {
  const std::string_view text(reply.str, reply.len);
  return std::string(text.substr(0, text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ")));
}

} // namespace

void RedisStore::Disconnect::operator()(redisContext *context) const { redisFree(context); }

std::optional<std::string> RedisStore::get(const std::string &key) {
  return attempt({{"GET", key_prefix + key}});
}

void RedisStore::put(const std::string &key, const std::string &value) {
  writes_.push_back({"SET", key_prefix + key, value, "EX", lifetime_seconds});
  if (writes_.size() >= entries_per_pipeline)
    flush();
}

void RedisStore::flush() {
  if (!writes_.empty())
    attempt(std::exchange(writes_, {}));
}

std::optional<std::string> RedisStore::attempt(const std::vector<Command> &commands) {
  if (!usable())
    return std::nullopt;
  try {
    if (!context_)
      connect();
    return exchange(commands);
  } catch (const std::exception &error) {
    context_.reset();
    failure_ = fmt::format("Redis at {}:{}: {}", address_.host, address_.port, error.what());
    return std::nullopt;
  }
}

void RedisStore::connect() {
  // A blocking context's timeout holds for each read, which a trickle of bytes would defeat.
  context_.reset(redisConnectNonBlock(address_.host.c_str(), address_.port));
  if (!context_ || context_->err)
    throw std::runtime_error(context_ ? context_->errstr : "out of memory");
  if (address_.password)
    exchange({address_.user.empty() ? Command{"AUTH", *address_.password}
                                    : Command{"AUTH", address_.user, *address_.password}});
  if (address_.database != 0)
    exchange({{"SELECT", std::to_string(address_.database)}});
}

/// Sends the commands together. Returns the last one's reply if that is a string.
std::optional<std::string> RedisStore::exchange(const std::vector<Command> &commands) {
  for (const Command &command : commands) {
    std::vector<const char *> words;
    std::vector<std::size_t> lengths;
    for (const std::string &word : command) {
      words.push_back(word.data());
      lengths.push_back(word.size());
    }
    redisAppendCommandArgv(context_.get(), int(words.size()), words.data(), lengths.data());
  }

  const Clock::time_point deadline =
      Clock::now() + patience_ + fair_round_trip + fair_time_per_command * int(commands.size());
  std::optional<std::string> value;
  for (const Command &command : commands) {
    void *received = nullptr;
    while (redisGetReplyFromReader(context_.get(), &received) == REDIS_OK && !received)
      transfer(deadline);
    if (!received)
      throw std::runtime_error("its reply is not in the Redis protocol");
    const std::unique_ptr<redisReply, void (*)(void *)> reply(static_cast<redisReply *>(received),
                                                              freeReplyObject);
    if (reply->type == REDIS_REPLY_ERROR)
      throw std::runtime_error(
          fmt::format("it refused {} with {}", command[0], error_code(*reply)));
    value.reset();
    if (reply->type == REDIS_REPLY_STRING)
      value.emplace(reply->str, reply->len);
  }
  // Quick replies make up for the late ones that a busy machine has now and then.
  patience_ = std::min(most_patience_, deadline - Clock::now());
  return value;
}

/// Writes what the socket will take, and waits until there is more to do.
void RedisStore::transfer(Clock::time_point deadline) {
  const SignalIgnored guard(SIGPIPE);
  int all_written = 0;
  if (redisBufferWrite(context_.get(), &all_written) != REDIS_OK)
    throw std::runtime_error(context_->errstr);
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
  pollfd socket{.fd = context_->fd, .events = short(all_written ? POLLIN : POLLIN | POLLOUT)};
  if (left <= 0ms || poll(&socket, 1, int(left.count())) == 0)
    throw std::runtime_error("it is too slow or does not answer");
  if (redisBufferRead(context_.get()) != REDIS_OK)
    throw std::runtime_error(context_->errstr);
}

} // namespace superopt::cache
