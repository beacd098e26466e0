// A running compile that stops before each function and takes requests.
#pragma once

#include <memory>
#include <set>

#include "tune/object.h"
#include "tune/pipeline.h"
#include "tune/protocol.h"
#include "tune/tool/job.h"

namespace superopt::tune {

/// Thrown when the user has asked to stop.
struct Interrupted {};

/// From now on SIGINT, SIGTERM and SIGHUP make the next request throw Interrupted.
void catch_interruptions();

/// Thrown, with the compiler's output, when the compile ends badly.
class CompileFailed : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Compiled {
  Measures whole;                            ///< Bytes and executed instructions.
  std::map<std::string, Measures> functions; ///< The same, without their constants.
};

class Compile {
public:
  /// Only the unit's own recipe applies: each function's is given to proceed().
  Compile(const Job &job, const Recipe &unit_recipe);
  ~Compile();
  Compile(const Compile &) = delete;
  Compile &operator=(const Compile &) = delete;

  [[nodiscard]] const Greeting &greeting() const { return greeting_; }
  [[nodiscard]] const Pipeline &pipeline() const { return pipeline_; }
  /// Whether this compile could act on a move.
  [[nodiscard]] bool can_use(const Edit &edit) const;

  /// Waits for the next function. None if the unit has no more.
  std::optional<Pause> next_function();
  std::vector<Verdict> score(const std::vector<Recipe> &recipes, Request request);
  void proceed(const Recipe &recipe, Goal goal);
  /// Call it once there are no more functions.
  Compiled finish();

private:
  nlohmann::json expect();
  void end_compiler();

  process::MemoryFile plan_;
  process::MemoryFile object_;
  int socket_ = -1;
  std::unique_ptr<process::Process> compiler_;
  Greeting greeting_;
  Pipeline pipeline_{{}};
  std::set<std::string> usable_flags_;
  std::string function_;
  Compiled compiled_;
};

} // namespace superopt::tune
