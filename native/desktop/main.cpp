#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "core/failure.hpp"
#include "core/text.hpp"
#include "native/desktop/desktop.hpp"
#include "native/files.hpp"
#include "ui/window.hpp"

namespace kindling {
namespace {

struct Arguments {
  std::string query;
  std::string mirror;
  std::vector<int> size;
  double scale = 1;
  std::vector<std::string> files;
};

void declare_arguments(CLI::App& parser, Arguments& arguments) {
  if (const char* const scale = std::getenv("GDK_SCALE"))
    arguments.scale = std::clamp(parse_number(scale).value_or(1), 1.0, 4.0);
  parser.add_option("FILE", arguments.files, "Data, to preview under Your data, or a model, to open in its view");
  parser.add_option("--query", arguments.query,
                    "The state to start in, as in the browser demo's address: view=transfer&dataset=toy");
  parser.add_option("--size", arguments.size, "The window's size in logical pixels (1440x900)")
      ->delimiter('x')
      ->expected(2)
      ->allow_extra_args(false)
      ->check(CLI::Range(320, 8000))
      ->option_text("WxH");
  parser
      .add_option("--scale", arguments.scale,
                  "Device pixels to a logical one, where the desktop does not say (GDK_SCALE, or 1)")
      ->check(CLI::Range(0.5, 4.0))
      ->option_text("RATIO");
  parser.add_option("--mirror", arguments.mirror,
                    "Keep what the window shows in this file as JSON, for scripts and tests");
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
  if (event.type != SDL_KEYDOWN || event.key.repeat != 0) return false;
  // A Cyrillic or Greek layout has no V, and uses the key in its place.
  const SDL_Keysym& key = event.key.keysym;
  return (key.sym == SDLK_v || (key.sym > 127 && key.scancode == SDL_SCANCODE_V)) &&
         (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0;
}

void run_window(const Arguments& arguments) {
  Desktop desktop;
  ui::App app(desktop, arguments.query);
  // By default SDL asks for the compositor to be switched off, as a game would.
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  const std::vector<int> size = arguments.size.empty() ? std::vector{1440, 900} : arguments.size;
  ui::Window window(app, static_cast<int>(size[0] * arguments.scale), static_cast<int>(size[1] * arguments.scale),
                    SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI, {SDL_GL_CONTEXT_PROFILE_CORE, 2, "#version 150"});
  if (arguments.size.empty()) fit_to_screen(window.handle());
  SDL_SetWindowMinimumSize(window.handle(), 320, 320);
  SDL_GL_SetSwapInterval(1);
  SDL_EnableScreenSaver();
  for (const std::string& path : arguments.files) desktop.open_path(path);

  while (true) {
    desktop.deliver(app);
    if (window.tick(viewport_of(window.handle(), static_cast<float>(arguments.scale)))) {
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
    CLI::App parser("Opens Kindling's demonstrator.", "kindling-desktop");
    kindling::Arguments arguments;
    kindling::declare_arguments(parser, arguments);
    try {
      parser.parse(count, words);
    } catch (const CLI::ParseError& error) {
      return parser.exit(error) == 0 ? 0 : 2;
    }
    kindling::run_window(arguments);
    return 0;
  } catch (const std::exception&) {
    std::fprintf(stderr, "kindling-desktop: %s\n", kindling::failure_message());
    return 1;
  }
}
