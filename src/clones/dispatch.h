// Which of a function's targets can go without any CPU getting other code.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace superopt::clones {

/// What a CPU that passes one of the resolver's tests does on another.
enum class Then : unsigned char { passes, fails, unknown };

/// The tests that must stay, in order. `code[i]` names the code that test i selects. The resolver
/// tries the tests in order, and the last is the default, which every CPU passes and which stays.
/// `then(i, j)` is asked for i < j.
std::vector<std::size_t> needed_tests(const std::vector<std::size_t> &code,
                                      const std::function<Then(std::size_t, std::size_t)> &then);

} // namespace superopt::clones
