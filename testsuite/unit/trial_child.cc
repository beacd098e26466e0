#include <csignal>
#include <cstdio>

#include <catch2/catch.hpp>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "trial/child.h"

using namespace superopt::trial;

namespace {

constexpr std::chrono::minutes ample{5};

Outcome run_in_child(const std::function<std::string()> &work,
                     std::chrono::milliseconds patience) noexcept {
  if (const std::optional<Outcome> outcome = fork_child(patience))
    return *outcome;
  answer(work());
}

bool no_child_is_left() { return waitpid(-1, nullptr, WNOHANG) < 0 && errno == ECHILD; }

} // namespace

TEST_CASE("a child's answer arrives whole, whatever its size") {
  const std::string text(GENERATE(0, 1, 1 << 20), '\0');
  const Outcome outcome = run_in_child([&] { return std::string(text); }, ample);
  CHECK(outcome.fault == Fault::none);
  CHECK(outcome.text == text);
  CHECK(no_child_is_left());
}

TEST_CASE("children nest, and know that they are children") {
  const auto inner = [] { return std::string(in_child() ? "inner" : "parent"); };
  CHECK(run_in_child([&] { return run_in_child(inner, ample).text + " outer"; }, ample).text ==
        "inner outer");
  CHECK_FALSE(in_child());
}

TEST_CASE("a child that crashes, exits, throws or is killed gives no answer") {
  using End = void (*)();
  const End end = GENERATE(
      as<End>(), +[] { std::abort(); }, +[] { std::exit(0); }, +[] { throw 1; },
      +[] { std::raise(SIGKILL); });
  CHECK(run_in_child([&] { return end(), std::string(); }, ample).fault == Fault::died);
  CHECK(no_child_is_left());
}

TEST_CASE("a child that hangs is killed") {
  const auto hang = [] { return std::to_string(std::raise(SIGSTOP)); };
  CHECK(run_in_child(hang, std::chrono::milliseconds(100)).fault == Fault::hung);
  CHECK(no_child_is_left());
}

TEST_CASE("a child neither writes to its parent's files nor moves their positions") {
  std::FILE *output = std::tmpfile();
  std::fputs("buffered", output);
  const int input = open("/proc/self/exe", O_RDONLY);
  lseek(input, 1, SEEK_SET);
  const auto meddle = [&] {
    std::fputs(" child", output);
    std::fflush(output);
    std::string magic(3, ' ');
    magic.resize(read(input, magic.data(), magic.size()));
    return magic;
  };
  CHECK(run_in_child(meddle, ample).text == "ELF");
  CHECK(lseek(input, 0, SEEK_CUR) == 1);
  CHECK(lseek(fileno(output), 0, SEEK_END) == 0);
  close(input);
  std::fclose(output);
}
