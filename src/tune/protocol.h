// What `superopt tune` and the plugin say to each other over a socket.
//
// Once the unit's early passes are done, the plugin sends a Greeting. The tool sends a Request that
// lists flags, and is told which of them a plan can set.
//
// Before each function the plugin sends a Pause. Each Request is then answered with a list of
// Verdict, until one says to proceed. Once the function is compiled, the plugin sends "executed".
#pragma once

#include <map>

#include <nlohmann/json.hpp>

#include "tune/measures.h"

namespace superopt::tune {

/// Holds the number of the socket.
inline constexpr const char *socket_variable = "SUPEROPT_TUNE_SOCKET";

struct Callee {
  std::vector<std::string> callers;
  bool removable = false; ///< Its body goes once every call is inlined.
  std::int64_t statements = 0;
};

struct Greeting {
  std::string compiler;
  std::vector<std::string> passes;
  bool has_profile = false;
  std::map<std::string, Callee> callees; ///< Those whose inlining a plan may decide.
};

struct Pause {
  std::string function;
  std::string fingerprint;
  std::string obstacle; ///< Why no plan can apply, or empty.
  std::string file;
  int line = 0;
  bool has_loops = false;
  bool has_switches = false;
};

enum class Detail : std::uint8_t {
  score,   ///< Stop a candidate as soon as its code is one that has been seen.
  trace,   ///< Finish it, and note what each pass did.
  listing, ///< Also give the assembly, the blocks and the intermediate code.
};

struct Request {
  std::vector<std::string> recipes;
  Detail detail = Detail::score;
  std::size_t jobs = 1;
  int speed_percent = 0;
  std::string list_before; ///< The pass before which the listing shows the intermediate code.
  bool proceed = false;    ///< Compile the function with the first recipe.
};

struct Verdict {
  std::string failure; ///< Empty if there are measures.
  Measures measures;
  bool seen = false;               ///< It was stopped early.
  std::vector<std::string> active; ///< Traced: the passes that changed the code.
  std::string finished;            ///< Traced: the recipe with only the steps that changed it.
  std::string intermediate;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BlockCount, number, instructions, runs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Measures, bytes, unwind_bytes, instructions, executed, doubt,
                                   blocks, assembly)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Callee, callers, removable, statements)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Greeting, compiler, passes, has_profile, callees)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Pause, function, fingerprint, obstacle, file, line, has_loops,
                                   has_switches)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Request, recipes, detail, jobs, speed_percent, list_before,
                                   proceed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Verdict, failure, measures, seen, active, finished, intermediate)

/// A message that cannot be sent is dropped: the next receive tells that the other end is gone.
void send(int socket, const nlohmann::json &message);
std::optional<nlohmann::json> receive(int socket);

} // namespace superopt::tune
