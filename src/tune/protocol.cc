#include "tune/protocol.h"

#include <sys/socket.h>

namespace superopt::tune {
namespace {

/// Moves all of `size` bytes with repeated calls of `transfer`, which returns as read() does.
template <class Transfer> bool move_all(void *data, std::size_t size, const Transfer &transfer) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t moved = transfer(static_cast<char *>(data) + done, size - done);
    if (moved > 0)
      done += moved;
    else if (moved == 0 || errno != EINTR)
      return false;
  }
  return true;
}

} // namespace

void send(int socket, const nlohmann::json &message) {
  const auto out = [&](char *data, std::size_t size) {
    return ::send(socket, data, size, MSG_NOSIGNAL);
  };
  std::vector<std::uint8_t> packed = nlohmann::json::to_cbor(message);
  std::uint64_t size = packed.size();
  if (move_all(&size, sizeof size, out))
    move_all(packed.data(), size, out);
}

std::optional<nlohmann::json> receive(int socket) {
  const auto in = [&](char *data, std::size_t size) { return recv(socket, data, size, 0); };
  std::uint64_t size = 0;
  if (!move_all(&size, sizeof size, in))
    return std::nullopt;
  std::vector<std::uint8_t> packed(size);
  if (!move_all(packed.data(), size, in))
    return std::nullopt;
  return nlohmann::json::from_cbor(packed);
}

} // namespace superopt::tune
