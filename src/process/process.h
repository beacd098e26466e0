// Other programs, started without a shell.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <sys/types.h>

namespace superopt::process {

/// A file with no name on disk. Its path opens it here and in programs that inherit it.
class MemoryFile {
public:
  explicit MemoryFile(std::string_view content = {});
  ~MemoryFile();
  MemoryFile(const MemoryFile &) = delete;
  MemoryFile &operator=(const MemoryFile &) = delete;

  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] std::string path() const;
  [[nodiscard]] std::string content() const;

private:
  int descriptor_;
};

struct Command {
  std::vector<std::string> arguments;
  std::filesystem::path directory = {};
  std::map<std::string, std::string> environment = {}; ///< Changes to this process's.
  std::vector<int> inherited = {};                     ///< Descriptors, which keep their numbers.
};

struct Ending {
  bool succeeded = false;
  std::string output; ///< Both streams.
};

class Process {
public:
  /// Throws std::system_error if the program cannot start.
  explicit Process(const Command &command);
  /// Waits for the program, if nobody has.
  ~Process();
  Process(const Process &) = delete;
  Process &operator=(const Process &) = delete;

  Ending wait();

private:
  int reap();

  MemoryFile output_;
  pid_t id_ = 0;
};

inline Ending run(const Command &command) { return Process(command).wait(); }

/// The words of a command line, as a shell reads quotes and backslashes. Nothing is expanded.
std::vector<std::string> split_words(std::string_view line);

/// One word that a shell reads back as `text`.
std::string shell_word(std::string_view text);

} // namespace superopt::process
