#include "ui/app.hpp"

#include <cmath>
#include <utility>

#include "ui/kit/page.hpp"
#include "ui/views/shell.hpp"

namespace kindling::ui {
namespace {

Json node_json(const MirrorNode& node) {
  const Rect& rect = node.rect;
  const std::string_view kind = node.kind;
  Json json = {
      {"kind", kind},
      {"label", node.label},
      {"rect",
       {std::lround(rect.min.x), std::lround(rect.min.y), std::lround(rect.width()), std::lround(rect.height())}}};
  if (!node.id.empty()) json["id"] = node.id;
  if (!node.id.empty() || !node.value.empty()) json["value"] = node.value;
  if (node.focused) json["focused"] = true;
  if (kind == "heading") json["level"] = node.level;
  if (kind == "select") json["options"] = node.options;
  if (kind == "table") json.update({{"columns", node.options}, {"rows", node.rows}});
  if (kind == "slider") json.update({{"low", node.low}, {"high", node.high}, {"step", node.step}});
  return json;
}

}  // namespace

struct App::Parts {
  Platform& platform;
  Surface surface{};
  Page page{};
  Shell shell{platform};
  std::string published_query{};
  std::string drawn_view{};
  int pastes = 0;

  /// Says whether text can be drawn. If the fonts cannot be had, ImGui's own serves to say so.
  bool await_fonts() {
    if (surface.fonts.loaded()) return true;
    const File* const regular = shell.context.host.asset("fonts/regular.ttf");
    const File* const bold = shell.context.host.asset("fonts/bold.ttf");
    if (regular != nullptr && bold != nullptr)
      surface.fonts.load(std::string(regular->bytes()), std::string(bold->bytes()));
    return !shell.context.host.asset_error().empty();
  }
};

App::App(Platform& platform, std::string_view query) : parts_(new Parts{platform}) { apply(query); }
App::~App() = default;

void App::job_advanced(int job, std::string stage, double fraction) {
  if (Host::Running* const running = parts_->shell.context.host.find(job)) {
    running->stage = std::move(stage);
    running->fraction = fraction;
  }
}

void App::job_finished(int job, Outcome outcome) { parts_->shell.context.host.finish(job, std::move(outcome)); }

void App::asset_read(const std::string& path, std::string bytes) {
  parts_->shell.context.host.receive_asset(path, std::move(bytes));
  if (path.starts_with("fonts/")) parts_->await_fonts();
}

void App::asset_failed(const std::string& path, const std::string& reason) {
  parts_->shell.context.host.fail_asset(path, reason);
}

void App::open_file(const File& file) { parts_->shell.open_file(file); }

void App::paste(std::string text) {
  if (editing_text()) {
    parts_->surface.pasted = std::move(text);
  } else if (text.empty()) {
    notify("The clipboard holds no text. Copy some cells in a spreadsheet first.");
  } else {
    open_file({"Pasted cells " + std::to_string(++parts_->pastes), std::move(text)});
  }
}

void App::notify(std::string message) { parts_->shell.context.host.notice = std::move(message); }
void App::apply(std::string_view query) { parts_->shell.apply(parse_query(query)); }

void App::use_data(const std::map<std::string, File>& inputs) { parts_->shell.use_data(inputs); }

std::string App::mirror() const {
  Json nodes = Json::array();
  for (const MirrorNode& node : parts_->surface.nodes) nodes.push_back(node_json(node));
  const Json mirror = {{"view", parts_->drawn_view},
                       {"busy", nodes.empty() || parts_->shell.context.host.busy()},
                       {"height", std::lround(parts_->page.height())},
                       {"nodes", nodes}};
  return dumped(mirror);
}

void App::operate(std::string id, std::string value) { parts_->surface.operations[std::move(id)] = std::move(value); }
void App::reveal(std::string id) { parts_->surface.to_reveal = std::move(id); }
bool App::editing_text() const { return ImGui::GetIO().WantTextInput; }
Surface& App::surface() { return parts_->surface; }
Platform& App::platform() { return parts_->platform; }

bool App::draw() {
  Shell& shell = parts_->shell;
  parts_->surface.theme = &theme_for(shell.dark.value_or(platform().prefers_dark()));
  Column screen = parts_->page.begin();
  if (parts_->await_fonts()) {
    shell.draw(screen);
  } else {
    shell.update();
  }
  if (std::exchange(parts_->drawn_view, shell.view()) != shell.view()) {
    ImGui::SetScrollY(0);
    parts_->surface.moving = true;
  }
  parts_->page.end(screen);
  const std::string query = to_query(shell.query());
  if (std::exchange(parts_->published_query, query) != query) platform().query_changed(query);
  return parts_->surface.moving;
}

}  // namespace kindling::ui
