#include "ui/app.hpp"

#include <utility>

#include "ui/kit/surface.hpp"

namespace kindling::ui {

struct App::Parts {
  Platform& platform;
  Surface surface{};
  std::map<std::string, std::string> fonts{};
  std::string message = "Kindling";
  bool started = false;
};

App::App(Platform& platform, std::string_view) : parts_(new Parts{platform}) {}
App::~App() = default;

void App::job_advanced(int, std::string stage, double) { notify(std::move(stage)); }
void App::job_finished(int, Outcome outcome) { notify(outcome.text + outcome.error); }
void App::asset_read(const std::string& path, std::string bytes) {
  auto& fonts = parts_->fonts;
  fonts[path] = std::move(bytes);
  if (fonts.size() == 2) surface().fonts.load(fonts["fonts/regular.ttf"], fonts["fonts/bold.ttf"]);
}
void App::asset_failed(const std::string&, const std::string& reason) { notify(reason); }
void App::open_file(File file) { platform().start({1, {"inspect", {{"file", std::move(file)}}}}); }
void App::paste(std::string text) { open_file({"Pasted cells", std::move(text)}); }
void App::notify(std::string message) { parts_->message = std::move(message); }
void App::apply(std::string_view) {}
void App::use_data(const std::map<std::string, File>&) {}
std::string App::mirror() const { return R"({"view":"coldstart","busy":false,"height":0,"nodes":[]})"; }
void App::operate(std::string, std::string) {}
void App::reveal(std::string) {}
bool App::editing_text() const { return ImGui::GetIO().WantTextInput; }
Surface& App::surface() { return parts_->surface; }
Platform& App::platform() { return parts_->platform; }

bool App::draw() {
  if (!std::exchange(parts_->started, true)) {
    platform().read_asset("fonts/regular.ttf");
    platform().read_asset("fonts/bold.ttf");
  }
  ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, ImGui::GetIO().DisplaySize, IM_COL32(20, 20, 24, 255));
  ImGui::TextUnformatted(parts_->message.c_str());
  if (ImGui::Button("Choose a file")) platform().choose_file();
  return false;
}

}  // namespace kindling::ui
