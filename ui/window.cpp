#include "ui/window.hpp"

#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "ui/app.hpp"
#include "ui/kit/internals.hpp"
#include "ui/kit/surface.hpp"

namespace kindling::ui {
namespace {

/// ImGui acts on input a frame or two late: a popup opens, then is placed; focus moves, then scrolls.
constexpr int settling_frames = 2;

/// All that decides a frame's pixels, given the font atlas.
std::string picture_of(const ImDrawData& frame, const Viewport& viewport) {
  std::string bytes = std::to_string(viewport.width) + "x" + std::to_string(viewport.height);
  for (const ImDrawList* const list : frame.CmdLists) {
    bytes.append(reinterpret_cast<const char*>(list->VtxBuffer.Data), list->VtxBuffer.size_in_bytes());
    bytes.append(reinterpret_cast<const char*>(list->IdxBuffer.Data), list->IdxBuffer.size_in_bytes());
  }
  return bytes;
}

[[noreturn]] void fail_to_open() {
  throw std::runtime_error(std::string("Cannot open a window with OpenGL: ") + SDL_GetError());
}

}  // namespace

Window::Window(App& app, int width, int height, Uint32 sdl_flags, const OpenGl& gl) : app_(app) {
  if (SDL_Init(SDL_INIT_VIDEO) != 0) fail_to_open();
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, gl.profile);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, gl.minor_version);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  window_.reset(SDL_CreateWindow("Kindling", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                 sdl_flags | SDL_WINDOW_OPENGL));
  if (!window_) fail_to_open();
  context_.reset(SDL_GL_CreateContext(window_.get()));
  if (!context_) fail_to_open();

  ImGui::CreateContext();
  ImGui_ImplSDL2_InitForOpenGL(window_.get(), context_.get());
  ImGui_ImplOpenGL3_Init(gl.shader_version);
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
  io.ConfigInputTextCursorBlink = false;  // blinking would need frames while idle
  io.UserData = &app.surface();
  io.ClipboardUserData = &app.platform();
  io.SetClipboardTextFn = [](void* platform, const char* text) { static_cast<Platform*>(platform)->copy_text(text); };
  io.GetClipboardTextFn = nullptr;  // pasted text comes through App::paste
  disable_window_switching();
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

void Window::take(const SDL_Event& event) {
  if (event.type == SDL_WINDOWEVENT) painted_.clear();  // it may have been covered or resized
  if (ImGui_ImplSDL2_ProcessEvent(&event)) frames_to_settle_ = settling_frames + 1;
}

void Window::use_logical_pixels(const Viewport& viewport) {
  ImGuiIO& io = ImGui::GetIO();
  const ImVec2 size = ImVec2(viewport.width, viewport.height) / viewport.ratio;
  const ImVec2 scale = size / ImVec2(std::max(io.DisplaySize.x, 1.0F), std::max(io.DisplaySize.y, 1.0F));
  first_unscaled_event_ = scale_queued_positions(scale, first_unscaled_event_);
  // The renderer truncates size times ratio, which rounding error could otherwise leave a pixel short.
  io.DisplaySize = size + ImVec2(0.01F, 0.01F);
  io.DisplayFramebufferScale = {viewport.ratio, viewport.ratio};
}

bool Window::tick(const Viewport& viewport) {
  const bool fonts_changed = app_.surface().fonts.refresh(viewport.ratio);
  ImGui_ImplOpenGL3_NewFrame();
  if (fonts_changed) {
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
  }
  ImGui_ImplSDL2_NewFrame();
  use_logical_pixels(viewport);
  ImGui::NewFrame();
  const bool moving = app_.draw();
  ImGui::Render();
  // Without a GPU, painting takes most of a core from the fit, so a frame that looks like the last is left out.
  std::string picture = picture_of(*ImGui::GetDrawData(), viewport);
  if (fonts_changed || picture != painted_) {
    painted_ = std::move(picture);
    // The page covers every pixel, so there is nothing to clear.
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    SDL_GL_SwapWindow(window_.get());
  }

  frames_to_settle_ = std::max(frames_to_settle_ - 1, 0);
  if (input_is_queued()) frames_to_settle_ = settling_frames + 1;
  return moving || frames_to_settle_ > 0 || app_.surface().fonts.stale();
}

}  // namespace kindling::ui
