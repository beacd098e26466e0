#include "process/process.h"

#include <utility>

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/files.h"

namespace superopt::process {
namespace {

std::vector<char *> pointers_to(std::vector<std::string> &strings) {
  std::vector<char *> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string &string : strings)
    pointers.push_back(string.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_with(const std::map<std::string, std::string> &changes) {
  std::vector<std::string> settings;
  for (char **entry = environ; *entry; ++entry)
    if (const std::string setting = *entry; !changes.contains(setting.substr(0, setting.find('='))))
      settings.push_back(setting);
  for (const auto &[name, value] : changes)
    settings.push_back(std::string(name).append("=").append(value));
  return settings;
}

} // namespace

MemoryFile::MemoryFile(std::string_view content)
    : descriptor_(memfd_create("superopt", MFD_CLOEXEC)) {
  if (descriptor_ < 0)
    throw std::system_error(errno, std::generic_category(), "cannot make a file in memory");
  if (!content.empty())
    write_file(path(), content);
}

MemoryFile::~MemoryFile() { close(descriptor_); }

std::string MemoryFile::path() const { return "/proc/self/fd/" + std::to_string(descriptor_); }

std::string MemoryFile::content() const { return read_file(path()); }

Process::Process(const Command &command) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output_.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output_.descriptor(), STDERR_FILENO);
  for (const int descriptor : command.inherited)
    posix_spawn_file_actions_adddup2(&actions, descriptor, descriptor);
  if (!command.directory.empty())
    posix_spawn_file_actions_addchdir_np(&actions, command.directory.c_str());
  std::vector<std::string> arguments = command.arguments;
  std::vector<std::string> environment = environment_with(command.environment);
  const int error = posix_spawnp(&id_, arguments.at(0).c_str(), &actions, nullptr,
                                 pointers_to(arguments).data(), pointers_to(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw std::system_error(error, std::generic_category(), "cannot run " + arguments[0]);
}

Process::~Process() { reap(); }

int Process::reap() {
  int status = -1;
  const pid_t id = std::exchange(id_, 0);
  while (id != 0 && waitpid(id, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

Ending Process::wait() {
  const bool succeeded = reap() == 0;
  return {succeeded, output_.content()};
}

std::vector<std::string> split_words(std::string_view line) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char character = line[i];
    if (quote == 0 && std::isspace(static_cast<unsigned char>(character))) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true))
      words.emplace_back();
    const bool escapes = character == '\\' && i + 1 < line.size() && quote != '\'' &&
                         (quote == 0 || std::string_view("\"\\$`").find(line[i + 1]) != line.npos);
    if (escapes)
      words.back() += line[++i];
    else if (quote == 0 ? character == '"' || character == '\'' : character == quote)
      quote = quote == 0 ? character : '\0';
    else
      words.back() += character;
  }
  return words;
}

std::string shell_word(std::string_view text) {
  std::string word = "'";
  for (const char character : text)
    word += character == '\'' ? std::string("'\\''") : std::string(1, character);
  return word + '\'';
}

} // namespace superopt::process
