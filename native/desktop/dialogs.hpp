#pragma once

#include <optional>
#include <stop_token>
#include <string>

/// The desktop's own dialogs, through zenity or kdialog. Each blocks until it is closed or `stop` is requested, and
/// gives no path if the user backs out. They throw a `std::runtime_error` if neither program is there.
namespace kindling {

std::optional<std::string> ask_path_to_open(const std::stop_token& stop);
std::optional<std::string> ask_path_to_save(const std::string& suggested_name, const std::stop_token& stop);

/// By GTK_THEME or GNOME's setting.
bool desktop_prefers_dark();

}  // namespace kindling
