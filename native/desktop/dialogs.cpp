#include "native/desktop/dialogs.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <vector>

namespace kindling {
namespace {

using Command = std::vector<std::string>;

/// Runs a program without a shell, so that no file name is ever interpreted. Gives its one line of output, which is
/// empty if it failed, or nothing if it is not installed.
std::optional<std::string> output_of(Command command, const std::stop_token& stop) {
  std::vector<char*> arguments;
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return std::nullopt;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const bool started = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ) == 0;
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);

  std::string output;
  int status = 0;
  if (started) {
    const std::stop_callback close_dialog(stop, [child] { kill(child, SIGTERM); });
    std::array<char, 4096> buffer{};
    for (ssize_t count = 0; (count = read(ends[0], buffer.data(), buffer.size())) > 0;) {
      output.append(buffer.data(), static_cast<std::size_t>(count));
    }
  }
  close(ends[0]);
  if (!started) return std::nullopt;
  waitpid(child, &status, 0);
  if (output.ends_with('\n')) output.pop_back();
  return status == 0 ? output : "";
}

std::optional<std::string> ask_path(const std::vector<Command>& alternatives, const std::stop_token& stop) {
  for (const Command& command : alternatives) {
    if (const auto path = output_of(command, stop)) return path->empty() ? std::nullopt : path;
  }
  throw std::runtime_error("File dialogs need zenity or kdialog. Install either; dropping files works without.");
}

}  // namespace

std::optional<std::string> ask_path_to_open(const std::stop_token& stop) {
  return ask_path({{"zenity", "--file-selection", "--title=Open data or a model"}, {"kdialog", "--getopenfilename"}},
                  stop);
}

std::optional<std::string> ask_path_to_save(const std::string& suggested_name, const std::stop_token& stop) {
  // kdialog takes a bare name for a web address.
  return ask_path({{"zenity", "--file-selection", "--save", "--confirm-overwrite", "--title=Save from Kindling",
                    "--filename=" + suggested_name},
                   {"kdialog", "--getsavefilename", std::filesystem::absolute(suggested_name)}},
                  stop);
}

bool desktop_prefers_dark() {
  const char* const theme = std::getenv("GTK_THEME");
  const auto setting =
      theme != nullptr ? theme : output_of({"gsettings", "get", "org.gnome.desktop.interface", "color-scheme"}, {});
  return setting.value_or("").find("dark") != std::string::npos;
}

}  // namespace kindling
