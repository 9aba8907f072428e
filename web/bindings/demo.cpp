// The front end as the page sees it: the `Demo` of web/host/demo.ts.
#include <emscripten/bind.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include "kindling/task.hpp"
#include "ui/app.hpp"
#include "ui/window.hpp"
#include "web/bindings/browser_platform.hpp"
#include "web/bindings/bytes.hpp"

namespace kindling {
namespace {

using emscripten::val;

/// The page's keys outside this element are left to the browser and to screen readers.
ui::Window open_window(ui::App& app) {
  SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#stage");
  return {app, 1, 1, 0, {SDL_GL_CONTEXT_PROFILE_ES, 0, "#version 300 es"}};
}

class Demo {
 public:
  Demo(val page, const std::string& query, bool mac_shortcuts)
      : platform_(std::move(page)), app_(platform_, query), window_(open_window(app_)) {
    ImGui::GetIO().ConfigMacOSXBehaviors = mac_shortcuts;
  }

  bool tick(int width, int height, float ratio) {
    if (width != viewport_.width || height != viewport_.height) SDL_SetWindowSize(window_.handle(), width, height);
    viewport_ = {width, height, ratio};
    take_events();
    return window_.tick(viewport_);
  }

  /// After WebGL's context was lost. The next frame makes the shaders and textures anew, and paints.
  void forget_graphics() {
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
    SDL_Event exposed{};
    exposed.window.type = SDL_WINDOWEVENT;
    exposed.window.event = SDL_WINDOWEVENT_EXPOSED;
    window_.take(exposed);
  }

  /// What a phone's keyboard or an input method did, which comes as a change of text and not as keys.
  void type(int erased, const std::string& text) {
    take_events();
    for (int i = 0; i < erased; ++i) press(ImGuiKey_Backspace);
    ImGui::GetIO().AddInputCharactersUTF8(text.c_str());
  }

  void press_enter() {
    take_events();
    press(ImGuiKey_Enter);
  }

  void job_advanced(int job, std::string stage, double fraction) { app_.job_advanced(job, std::move(stage), fraction); }
  void job_failed(int job, std::string error) { app_.job_finished(job, {.error = std::move(error)}); }

  void job_finished(int job, const val& answer, bool csv) {
    std::string text = from_array(answer["report"]);
    ui::Outcome outcome = csv ? ui::Outcome{.csv = std::move(text)} : ui::Outcome{read_typed_report(text)};
    if (!answer["model"].isUndefined()) outcome.model = load_model("model", from_array(answer["model"]));
    app_.job_finished(job, std::move(outcome));
  }

  void asset_read(const std::string& path, const val& bytes) { app_.asset_read(path, from_array(bytes)); }
  void asset_failed(const std::string& path, const std::string& reason) { app_.asset_failed(path, reason); }
  void open_file(const val& file) { app_.open_file(from_named_bytes(file)); }
  void use_data(const val& inputs) { app_.use_data(from_inputs(inputs)); }
  void paste(std::string text) { app_.paste(std::move(text)); }
  void notify(std::string message) { app_.notify(std::move(message)); }
  void apply(const std::string& query) { app_.apply(query); }
  void operate(std::string id, std::string value) { app_.operate(std::move(id), std::move(value)); }
  void reveal(std::string id) { app_.reveal(std::move(id)); }
  std::string mirror() const { return app_.mirror(); }
  bool editing_text() const { return app_.editing_text(); }

 private:
  void take_events() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) window_.take(event);
  }

  static void press(ImGuiKey key) {
    ImGui::GetIO().AddKeyEvent(key, true);
    ImGui::GetIO().AddKeyEvent(key, false);
  }

  BrowserPlatform platform_;
  ui::App app_;
  ui::Window window_;
  ui::Viewport viewport_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(demo) {
  emscripten::class_<Demo>("Demo")
      .constructor<val, const std::string&, bool>()
      .function("tick", &Demo::tick)
      .function("forgetGraphics", &Demo::forget_graphics)
      .function("type", &Demo::type)
      .function("pressEnter", &Demo::press_enter)
      .function("jobAdvanced", &Demo::job_advanced)
      .function("jobFailed", &Demo::job_failed)
      .function("jobFinished", &Demo::job_finished)
      .function("assetRead", &Demo::asset_read)
      .function("assetFailed", &Demo::asset_failed)
      .function("openFile", &Demo::open_file)
      .function("useData", &Demo::use_data)
      .function("paste", &Demo::paste)
      .function("notify", &Demo::notify)
      .function("apply", &Demo::apply)
      .function("operate", &Demo::operate)
      .function("reveal", &Demo::reveal)
      .function("mirror", &Demo::mirror)
      .function("editingText", &Demo::editing_text);
}

}  // namespace kindling
