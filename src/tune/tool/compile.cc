#include "tune/tool/compile.h"

#include <csignal>

#include <fmt/format.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tune/tool/moves.h"

namespace superopt::tune {
namespace {

volatile std::sig_atomic_t interrupted = 0;

void stop_if_interrupted() {
  if (interrupted != 0)
    throw Interrupted{};
}

std::string plan_for(const Job &job, const Recipe &recipe) {
  UnitEntry unit;
  unit.name.text = job.source().filename();
  unit.recipe = recipe;
  return print(Plan{.units = {unit}});
}

} // namespace

void catch_interruptions() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    (void)std::signal(signal, [](int) { interrupted = 1; });
}

Compile::Compile(const Job &job, const Recipe &unit_recipe) : plan_(plan_for(job, unit_recipe)) {
  stop_if_interrupted();
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot make a socket");
  socket_ = ends[0];
  try {
    const std::unique_ptr<int, void (*)(int *)> theirs(&ends[1], [](int *end) { close(*end); });
    process::Command command = job.for_measuring(plan_.path(), object_.path());
    command.inherited = {*theirs, plan_.descriptor(), object_.descriptor()};
    command.environment[socket_variable] = std::to_string(*theirs);
    compiler_ = std::make_unique<process::Process>(command);
  } catch (...) {
    close(socket_);
    throw;
  }
  greeting_ = expect();
  pipeline_ = Pipeline(greeting_.passes);
  send(socket_, Request{.recipes = flags_of_moves()});
  usable_flags_ = expect().get<std::set<std::string>>();
}

// The compiler ends when it finds the socket closed.
Compile::~Compile() { close(socket_); }

bool Compile::can_use(const Edit &edit) const {
  return edit.verb != Verb::set || usable_flags_.contains(edit.subject.text);
}

void Compile::end_compiler() {
  close(std::exchange(socket_, -1));
  const process::Ending ending = compiler_->wait();
  stop_if_interrupted();
  if (!ending.succeeded)
    throw CompileFailed("the compile failed:\n" + ending.output);
}

nlohmann::json Compile::expect() {
  if (std::optional<nlohmann::json> message = receive(socket_))
    return std::move(*message);
  end_compiler();
  throw CompileFailed("the command ended before the plugin could answer");
}

std::optional<Pause> Compile::next_function() {
  for (std::optional<nlohmann::json> message; (message = receive(socket_));) {
    stop_if_interrupted();
    if (!message->contains("executed")) {
      function_ = message->at("function");
      return *message;
    }
    compiled_.functions[function_].executed = message->at("executed");
    compiled_.whole.executed += compiled_.functions[function_].executed;
  }
  end_compiler();
  return std::nullopt;
}

std::vector<Verdict> Compile::score(const std::vector<Recipe> &recipes, Request request) {
  stop_if_interrupted();
  for (const Recipe &recipe : recipes)
    request.recipes.push_back(print(recipe));
  send(socket_, request);
  return expect();
}

void Compile::proceed(const Recipe &recipe, Goal goal) {
  send(socket_,
       Request{.recipes = {print(recipe)}, .speed_percent = goal.speed_percent, .proceed = true});
}

Compiled Compile::finish() {
  const ObjectSizes sizes = measure_object(object_.content());
  compiled_.whole.bytes = sizes.whole.bytes;
  compiled_.whole.unwind_bytes = sizes.whole.unwind_bytes;
  for (const auto &[name, bytes] : sizes.functions)
    compiled_.functions[name].bytes = bytes;
  return std::move(compiled_);
}

} // namespace superopt::tune
