#pragma once

#include <SDL.h>

#include <memory>
#include <string>

namespace kindling::ui {

class App;

/// What there is to draw on. The host keeps the SDL window or the canvas at this size.
struct Viewport {
  int width = 0;  ///< in device pixels
  int height = 0;
  float ratio = 1;  ///< device pixels to a logical one
};

/// Which OpenGL 3 the platform has.
struct OpenGl {
  SDL_GLprofile profile = SDL_GL_CONTEXT_PROFILE_CORE;
  int minor_version = 0;
  const char* shader_version = nullptr;
};

/// An SDL window with OpenGL and Dear ImGui, which shows an `App`. There is one to a program.
class Window {
 public:
  /// Starts SDL's video. Throws a `std::runtime_error` where there is no display or no OpenGL.
  Window(App& app, int width, int height, Uint32 sdl_flags, const OpenGl& gl);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  SDL_Window* handle() const { return window_.get(); }

  /// Takes each event that the host polls. Positions may be in any unit, as long as it is that of the SDL window's
  /// size.
  void take(const SDL_Event& event);

  /// Draws one frame and says whether another should follow. If not, the host rests until the next event.
  bool tick(const Viewport& viewport);

 private:
  void use_logical_pixels(const Viewport& viewport);

  App& app_;
  std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_{nullptr, SDL_DestroyWindow};
  std::unique_ptr<void, void (*)(SDL_GLContext)> context_{nullptr, SDL_GL_DeleteContext};
  unsigned first_unscaled_event_ = 0;
  int frames_to_settle_ = 0;
  std::string painted_;
};

}  // namespace kindling::ui
