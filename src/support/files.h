// Whole files, read and written. A failure throws std::runtime_error with the path and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace superopt {

std::string read_file(const std::filesystem::path &path);

void write_file(const std::filesystem::path &path, std::string_view bytes);

/// The file appears whole or not at all, even while other processes write it too.
void replace_file(const std::filesystem::path &path, std::string_view bytes);

} // namespace superopt
