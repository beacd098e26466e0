// Servers that misbehave. testsuite/compile/cli/redis.test has a real one.
#include <thread>

#include <arpa/inet.h>
#include <catch2/catch.hpp>
#include <sys/socket.h>

#include "cache/redis_store.h"

using namespace superopt::cache;
using namespace std::chrono_literals;
using Catch::Contains;

namespace {

/// Takes one client on loopback, and answers each read through `reply` until that returns false.
class FakeServer {
public:
  explicit FakeServer(std::function<bool(int client)> reply) {
    sockaddr_in where{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof where;
    auto *address = reinterpret_cast<sockaddr *>(&where);
    REQUIRE(bind(listener_, address, size) == 0);
    REQUIRE(listen(listener_, 1) == 0);
    REQUIRE(getsockname(listener_, address, &size) == 0);
    port_ = ntohs(where.sin_port);
    thread_ = std::thread([listener = listener_, reply = std::move(reply)] {
      const int client = accept(listener, nullptr, nullptr);
      for (char request[4096]; read(client, request, sizeof request) > 0 && reply(client);) {
      }
      close(client);
    });
  }
  ~FakeServer() {
    shutdown(listener_, SHUT_RDWR);
    thread_.join();
    close(listener_);
  }

  [[nodiscard]] RedisAddress address() const { return {"127.0.0.1", port_}; }

private:
  int listener_ = socket(AF_INET, SOCK_STREAM, 0);
  int port_ = 0;
  std::thread thread_;
};

bool say(int client, std::string_view text) {
  return send(client, text.data(), text.size(), MSG_NOSIGNAL) > 0;
}

} // namespace

TEST_CASE("a server that is a little slow every time is given up on") {
  const FakeServer server([](int client) {
    std::this_thread::sleep_for(12ms);
    return say(client, "$-1\r\n");
  });
  RedisStore store(server.address(), 50ms);
  for (int round = 0; round < 7; ++round)
    CHECK(!store.get("key"));
  CHECK_THAT(store.failure(), Contains("too slow"));
}

TEST_CASE("a reply that trickles for ever is given up on") {
  const FakeServer server([](int client) {
    say(client, "$99999999\r\n");
    while (say(client, "x"))
      std::this_thread::sleep_for(1ms);
    return false;
  });
  RedisStore store(server.address(), 20ms);
  CHECK(!store.get("key"));
  CHECK_THAT(store.failure(), Contains("too slow"));
}

TEST_CASE("a server that hangs up during a long write does not kill the compiler") {
  const FakeServer server([](int) { return false; });
  RedisStore store(server.address(), 1min);
  store.put("key", std::string(std::size_t(16) << 20, 'x'));
  store.flush();
  CHECK_THAT(store.failure(), Contains("Redis at 127.0.0.1") && !Contains("too slow"));
}

TEST_CASE("a strange reply is a failure that does not repeat the password") {
  const auto [reply, failure] = GENERATE(table<std::string, std::string>(
      {{"HTTP/1.1 400 hunter2\r\n", "not in the Redis protocol"},
       {"-ERR unknown command AUTH hunter2\r\n", "refused AUTH with ERR"}}));
  const FakeServer server([text = reply](int client) { return say(client, text); });
  RedisAddress address = server.address();
  address.password = "hunter2";
  RedisStore store(address, 1min);
  CHECK(!store.get("key"));
  CHECK_THAT(store.failure(), Contains(failure) && !Contains("hunter2"));
}
