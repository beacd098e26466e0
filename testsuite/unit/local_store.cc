#include <catch2/catch.hpp>

#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cache/local_store.h"
#include "support/files.h"
#include "support/random.h"
#include "support/temporary_folder.h"

using namespace superopt;
using cache::LocalStore;

namespace {

std::string value_for(unsigned number) { return std::string(200, char('a' + number % 26)); }

void fill(const cache::LocalSettings &settings, unsigned first, unsigned count) {
  LocalStore store(settings);
  for (unsigned number = first; number < first + count; ++number)
    store.put(std::to_string(number), value_for(number));
  store.flush();
}

/// How many of the entries are there. None may be wrong.
unsigned present(const cache::LocalSettings &settings, unsigned first, unsigned count) {
  LocalStore store(settings);
  unsigned found = 0;
  unsigned wrong = 0;
  for (unsigned number = first; number < first + count; ++number)
    if (const auto value = store.get(std::to_string(number)))
      ++(*value == value_for(number) ? found : wrong);
  CHECK(wrong == 0);
  return found;
}

template <class Work> pid_t in_child(const Work &work) {
  const pid_t child = fork();
  if (child == 0) {
    work();
    _exit(0);
  }
  return child;
}

int status_of(pid_t child) {
  int status = 0;
  waitpid(child, &status, 0);
  return status;
}

} // namespace

TEST_CASE("the local store") {
  const TemporaryFolder folder;
  const cache::LocalSettings settings{folder.path() / "a b?c"};
  const std::filesystem::path file = LocalStore(settings).file();
  const auto edit = [&](const char *sql) { cache::sqlite::Database(file, 0).execute(sql); };
  fill(settings, 0, 100);
  REQUIRE(present(settings, 0, 200) == 100);

  SECTION("misses when only the hash matches") {
    edit("UPDATE results SET key = 'another problem'");
    CHECK(present(settings, 0, 100) == 0);
  }
  SECTION("misses when a value is damaged") {
    edit("UPDATE results SET value = 'b' || value");
    CHECK(present(settings, 0, 100) == 0);
  }
  SECTION("survives damage anywhere in the file, and fills again") {
    const std::string sound = read_file(file);
    Random random(6);
    for (unsigned round = 0; round < 40; ++round) {
      std::string damaged = round % 4 == 0 ? sound.substr(0, random.below(sound.size())) : sound;
      for (unsigned byte = 0; byte < 30 && !damaged.empty(); ++byte)
        damaged[random.below(round % 2 == 0 ? damaged.size() : 5000)] = char(random.next());
      write_file(file, damaged);
      present(settings, 0, 100);
    }
    write_file(file, "not a database, though long enough to be taken for the start of one");
    fill(settings, 0, 10);
    CHECK(present(settings, 0, 100) == 10);
  }
  SECTION("evicts the entries that were used longest ago") {
    fill(settings, 100, 900);
    edit("UPDATE results SET used = 0");
    const cache::LocalSettings small{settings.folder, 160 << 10};
    LocalStore reader(small);
    REQUIRE(reader.get("7"));
    reader.flush();
    fill(small, 1000, 100);
    CHECK(std::filesystem::file_size(file) <= small.most_bytes);
    CHECK(present(small, 7, 1) == 1);
    CHECK(present(small, 0, 1000) < 1000);
    CHECK(present(small, 1000, 100) == 100);
  }
  SECTION("loses nothing to 32 writers that start it together") {
    std::filesystem::remove(file);
    std::vector<pid_t> children;
    children.reserve(32);
    for (unsigned writer = 0; writer < 32; ++writer)
      children.push_back(in_child([&] { fill(settings, 50 * writer, 50); }));
    for (const pid_t child : children)
      CHECK(status_of(child) == 0);
    CHECK(present(settings, 0, 1600) == 1600);
  }
  SECTION("rolls back a writer that was killed") {
    status_of(in_child([&] {
      cache::sqlite::Database database(file, 0);
      database.execute(
          "PRAGMA cache_size = 1; BEGIN IMMEDIATE; UPDATE results SET value = zeroblob(5000)");
      (void)raise(SIGKILL);
    }));
    CHECK(present(settings, 0, 100) == 100);
  }
  SECTION("gives up quietly when the disk is full") {
    const int status = status_of(in_child([&] {
      const rlimit limit{std::filesystem::file_size(file), RLIM_INFINITY};
      setrlimit(RLIMIT_FSIZE, &limit);
      fill(settings, 100, 1000);
    }));
    CHECK(status == 0);
    CHECK(present(settings, 0, 1100) == 100);
  }
  SECTION("says why when its folder cannot be made") {
    LocalStore store({file / "below a file"});
    CHECK_FALSE(store.get("1"));
    CHECK_THAT(store.failure(), Catch::Contains("below a file"));
  }
}
