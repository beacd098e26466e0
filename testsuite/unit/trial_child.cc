#include <csignal>
#include <cstdio>

#include <catch2/catch.hpp>
#include <fcntl.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "trial/child.h"

using namespace superopt::trial;

namespace {

constexpr std::chrono::hours endless{1};
constexpr std::chrono::milliseconds brief{100};
constexpr Patience ample{.in_all = endless, .while_idle = endless};

Outcome run_in_child(const std::function<std::string()> &work, Patience patience) noexcept {
  Child child;
  if (child.is_this_process())
    answer(work());
  return child.receive(patience);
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

TEST_CASE("what a child said before it died arrives in order") {
  Child child;
  if (child.is_this_process()) {
    tell("one");
    tell("two");
    std::abort();
  }
  CHECK(child.receive(ample).text == "one");
  CHECK(child.receive(ample).text == "two");
  CHECK(child.receive(ample).fault == Fault::died);
}

TEST_CASE("a signal to a starting child never runs its parent's handler") {
  // The handler for forks runs in the child before anything else does.
  static bool is_armed = true;
  REQUIRE(pthread_atfork(nullptr, nullptr, [] { is_armed ? (void)std::raise(SIGABRT) : void(); }) ==
          0);
  static std::array<int, 2> marks{};
  REQUIRE(pipe2(marks.data(), O_NONBLOCK) == 0);
  const auto former = std::signal(SIGABRT, [](int) { (void)!write(marks[1], "!", 1); });
  CHECK(run_in_child([] { return std::string(); }, ample).fault == Fault::died);
  is_armed = false;
  (void)std::signal(SIGABRT, former);
  char mark = 0;
  CHECK(read(marks[0], &mark, 1) < 0);
  close(marks[0]);
  close(marks[1]);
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

TEST_CASE("a child that stands still is killed early") {
  const auto hang = [] { return std::to_string(std::raise(SIGSTOP)); };
  CHECK(run_in_child(hang, {.in_all = endless, .while_idle = brief}).fault == Fault::hung);
  CHECK(no_child_is_left());
}

TEST_CASE("a child that never stops working is killed") {
  const auto spin = []() -> std::string {
    for (;;)
      sched_yield();
  };
  CHECK(run_in_child(spin, {.in_all = brief, .while_idle = endless}).fault == Fault::hung);
  CHECK(no_child_is_left());
}

TEST_CASE("a child starts though a descriptor lies beyond the limit") {
  const int high = fcntl(STDERR_FILENO, F_DUPFD, 200);
  rlimit former{};
  getrlimit(RLIMIT_NOFILE, &former);
  const rlimit lower{100, former.rlim_max};
  REQUIRE(setrlimit(RLIMIT_NOFILE, &lower) == 0);
  const Outcome outcome = run_in_child([] { return std::string("here"); }, ample);
  setrlimit(RLIMIT_NOFILE, &former);
  close(high);
  CHECK(outcome.text == "here");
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
