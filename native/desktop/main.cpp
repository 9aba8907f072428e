#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/text.hpp"
#include "native/desktop/desktop.hpp"
#include "native/files.hpp"
#include "ui/window.hpp"

namespace kindling {
namespace {

constexpr const char* usage = R"(Usage: kindling-desktop [OPTION...] [FILE...]

Opens Kindling's demonstrator. Data files are previewed under Your data, and a model file opens in its view.

  --query TEXT     The state to start in, as in the browser demo's address: "view=transfer&dataset=toy"
  --size WxH       The window's size in logical pixels (1440x900)
  --scale RATIO    Device pixels to a logical one, where the desktop does not say (GDK_SCALE, or 1)
  --mirror FILE    Keep what the window shows in FILE as JSON, for scripts and tests
  -h, --help       Show this
)";

struct Arguments {
  std::string query;
  std::string mirror;
  int width = 1440;
  int height = 900;
  float scale = 1;
  bool sized = false;
  bool help = false;
  std::vector<std::string> files;
};

double number_between(const std::string& option, const std::string& text, double low, double high) {
  const auto number = parse_number(text);
  if (number && *number >= low && *number <= high) return *number;
  throw UsageError(format("{} has '{}', but needs a number from {} to {}.", option, text, low, high));
}

Arguments parse_arguments(const std::vector<std::string>& words) {
  Arguments arguments;
  if (const char* const scale = std::getenv("GDK_SCALE"))
    arguments.scale = std::clamp(parse_number(scale).value_or(1), 1.0, 4.0);
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at];
    const auto value = [&] {
      if (++at == words.size()) throw UsageError(format("{} needs a value.", word));
      return words[at];
    };
    if (word == "--query") {
      arguments.query = value();
    } else if (word == "--mirror") {
      arguments.mirror = value();
    } else if (word == "--scale") {
      arguments.scale = number_between(word, value(), 0.5, 4);
    } else if (word == "--size") {
      const std::string size = value();
      arguments.width = number_between(word, size.substr(0, size.find('x')), 320, 8000);
      arguments.height = number_between(word, size.substr(size.find('x') + 1), 320, 8000);
      arguments.sized = true;
    } else if (word == "-h" || word == "--help") {
      arguments.help = true;
    } else if (word.starts_with('-')) {
      throw UsageError(format("There is no option {}. Try --help.", word));
    } else {
      arguments.files.push_back(word);
    }
  }
  return arguments;
}

void fit_to_screen(SDL_Window* window) {
  SDL_Rect screen;
  if (SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window), &screen) != 0) return;
  int width = 0;
  int height = 0;
  SDL_GetWindowSize(window, &width, &height);
  if (width > screen.w || height > screen.h) SDL_MaximizeWindow(window);
}

ui::Viewport viewport_of(SDL_Window* window, float scale) {
  ui::Viewport viewport;
  SDL_GL_GetDrawableSize(window, &viewport.width, &viewport.height);
  int width = 0;
  SDL_GetWindowSize(window, &width, nullptr);
  viewport.ratio = scale * static_cast<float>(viewport.width) / static_cast<float>(width);
  return viewport;
}

bool is_paste_shortcut(const SDL_Event& event) {
  return event.type == SDL_KEYDOWN && event.key.repeat == 0 && event.key.keysym.sym == SDLK_v &&
         (event.key.keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0;
}

void run_window(const Arguments& arguments) {
  Desktop desktop;
  ui::App app(desktop, arguments.query);
  ui::Window window(app, static_cast<int>(arguments.width * arguments.scale),
                    static_cast<int>(arguments.height * arguments.scale),
                    SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (!arguments.sized) fit_to_screen(window.handle());
  SDL_SetWindowMinimumSize(window.handle(), 320, 320);
  SDL_GL_SetSwapInterval(1);
  SDL_EnableScreenSaver();
  for (const std::string& path : arguments.files) desktop.open_path(path);

  while (true) {
    desktop.deliver(app);
    if (window.tick(viewport_of(window.handle(), arguments.scale))) {
      SDL_WaitEventTimeout(nullptr, 5);  // a frame that is not painted does not wait for the display
    } else {
      if (!arguments.mirror.empty()) write_file(arguments.mirror, [&](const Sink& sink) { sink(app.mirror()); });
      SDL_WaitEvent(nullptr);
    }
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (event.type == SDL_QUIT) return;
      if (event.type == SDL_DROPFILE) desktop.open_path(event.drop.file);
      if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) SDL_free(event.drop.file);
      if (is_paste_shortcut(event)) desktop.read_clipboard();
      window.take(event);
    }
  }
}

}  // namespace
}  // namespace kindling

int main(int count, char** words) {
  try {
    const kindling::Arguments arguments = kindling::parse_arguments({words + 1, words + count});
    if (arguments.help) {
      std::fputs(kindling::usage, stdout);
    } else {
      kindling::run_window(arguments);
    }
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "kindling-desktop: %s\n", error.what());
    return dynamic_cast<const kindling::UsageError*>(&error) != nullptr ? 2 : 1;
  }
}
