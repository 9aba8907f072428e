#include "ui/views/shell.hpp"

#include <algorithm>
#include <utility>

namespace kindling::ui {
namespace {

constexpr float widest_page = 1380;

}  // namespace

Shell::Shell(Platform& platform) : context{Host(platform), [this](const std::string& name) { show(name); }} {}

void Shell::show(const std::string& name) {
  for (const auto& candidate : views_) {
    if (candidate->tab.name == name && candidate.get() != view_) std::exchange(view_, candidate.get())->leave();
  }
}

void Shell::open_file(const File& file) {
  if (!context.shows("import")) return;
  show("data");
  view_->open_file(file);
}

void Shell::apply(const NamedValues& query) {
  show(value_of(query, "view").value_or(""));
  context.compare(value_of(query, "of").value_or(""));
  if (const auto name = value_of(query, "theme")) {
    dark = *name == "dark" || *name == "light" ? std::optional(*name == "dark") : std::nullopt;
  }
  if (const auto parts = value_of(query, "hide")) {
    const Texts names = split(*parts, ',');
    context.hidden = {names.begin(), names.end()};
  }
  view_->apply(query);
}

NamedValues Shell::query() const {
  NamedValues query = overlaid({{"view", view()}}, view_->query());
  if (dark) assign(query, "theme", *dark ? "dark" : "light");
  std::string hidden;
  for (const std::string& part : context.hidden) hidden += (hidden.empty() ? "" : ",") + part;
  assign(query, "hide", hidden);
  return query;
}

void Shell::use_data(const Inputs& inputs) {
  const auto inputs_taken = [&](const MethodView* method) {
    return std::ranges::count_if(find_task(method->workspace.task()).inputs,
                                 [&](const InputSpec& input) { return inputs.contains(input.name); });
  };
  Workspace& workspace = (*std::ranges::max_element(context.methods, {}, inputs_taken))->workspace;
  // Settings that came with `dataset=own` are meant for these files; a sample's are not.
  const bool awaited = workspace.dataset_name() == own_name;
  workspace.use({.about = "The data that came with this page.", .inputs = inputs},
                awaited ? workspace.wanted().settings : NamedValues());
  context.compare(workspace.kind());
  if (view_->active_workspace() != &workspace) show(workspace.kind());
}

void Shell::draw_tabs(Rect line) {
  const Face face = on_phone() ? Face::small_bold : Face::bold;
  std::vector<Tab> shown;
  for (const auto& candidate : views_) {
    if (context.shows(candidate->tab.part)) shown.push_back(candidate->tab);
  }
  float text = 0;
  for (const Tab& tab : shown) text += text_width(tab.label, face);
  const float padding = std::min((line.width() - text) / static_cast<float>(shown.size()), on_phone() ? 99.0F : 28.0F);
  for (const Tab& tab : shown) {
    const Rect rect = cut_left(line, text_width(tab.label, face) + padding);
    const bool on = view() == tab.name;
    const Interaction input =
        two_state("option", inset(rect, 0, on_phone() ? 2 : 10), "view." + tab.name, tab.label, on);
    draw_text(rect, tab.label, face, on || input.hovered ? theme().ink : theme().muted, Align::center);
    if (on)
      fill({rect.min.x + padding / 2 - 2, rect.max.y - 2, rect.max.x - padding / 2 + 2, rect.max.y}, theme().warm_fill);
    if (input.pressed) show(tab.name);
  }
}

bool Shell::shows_own_data() const {
  const Workspace* const workspace = view_->active_workspace();
  if (workspace == nullptr) return false;
  return workspace->dataset_name() == own_name || (workspace->wanted().data && workspace->wanted().data->edited);
}

void Shell::draw_tools(Rect line) {
  const bool narrow = ImGui::GetIO().DisplaySize.x < 960;
  std::vector<Button> tools;
  if (!platform().link("").empty() && context.shows("share")) {
    tools.push_back({"copy-link", "Copy link", Icon::link, Emphasis::quiet, narrow});
    tools.push_back({"embed", "Embed this", Icon::code, Emphasis::quiet, narrow});
  }
  if (context.shows("theme")) {
    tools.push_back({"theme", theme().dark ? "Light theme" : "Dark theme", theme().dark ? Icon::sun : Icon::moon,
                     Emphasis::quiet, true});
  }
  float width = 0;
  for (const Button& tool : tools) width += tool.size().x;
  line = band(cut_right(line, width), control_height());
  for (const Button& tool : tools) {
    if (!button(cut_left(line, tool.size().x), tool)) continue;
    if (tool.id == "theme") dark = !theme().dark;
    if (tool.id == "embed") embedding_ = !embedding_;
    if (tool.id != "copy-link") continue;
    platform().copy_text(platform().link(to_query(query())));
    context.host.notice = shows_own_data() ? "Link copied. Your own data is not in it." : "Link copied.";
  }
}

void Shell::draw_header(Column& screen, const Column& page) {
  const bool two_lines = screen.width < 760;
  const Rect bar = screen.take(two_lines ? 90 : 56);
  fill(inset(bar, -2, 0), theme().card);
  fill({bar.min.x, bar.max.y - 1, bar.max.x, bar.max.y}, theme().line);
  Rect line = rect_at({page.left, bar.min.y}, {page.width, two_lines ? 50.0F : 56.0F});
  draw_flame(cut_left(line, 20).center(), 24);
  cut_left(line, 7);
  draw_text(cut_left(line, 100), "Kindling", Face::title, theme().ink);
  draw_tabs(two_lines ? Rect(page.left - 6, bar.max.y - 42, page.left + page.width + 6, bar.max.y) : line);
  draw_tools(line);
}

void Shell::draw_snippet(Column& page) {
  const std::string snippet = platform().embed_snippet(to_query(query()));
  Card card(page, "Embed this",
            shows_own_data()
                ? "Data that you opened, pasted or edited stays on this device, so this opens a sample in its place. "
                  "To embed your files, publish them and add their addresses, as in &source=URL&target=URL."
                : "Paste this into a page, slides or a course site. It opens just as the demo is now.");
  paragraph(card, snippet, Face::small, theme().cool, "code");
  card.skip(12);
  Flow buttons(card);
  if (button(buttons, {"copy-snippet", "Copy", Icon::none, Emphasis::primary})) {
    platform().copy_text(snippet);
    context.host.notice = "Snippet copied.";
  }
  if (button(buttons, {"close-snippet", "Close"})) embedding_ = false;
}

/// Stays until the first frame after its time is up, so that it needs no frames of its own.
void Shell::draw_notice() {
  if (!context.host.notice.empty()) {
    notice_ = std::exchange(context.host.notice, {});
    notice_until_ = ImGui::GetTime() + 2.5 + 0.03 * static_cast<double>(notice_.size());
  }
  if (ImGui::GetTime() > notice_until_) return;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float width = std::min({text_width(notice_, Face::body) + 1, screen.x - 64, 600.0F});
  const auto height =
      static_cast<float>(wrap_lines(notice_, Face::body, width).size()) * Fonts::line_height(Face::body);
  Column text{(screen.x - width) / 2, width, screen.y - height - 34};
  fill(inset(rect_at({text.left, text.y}, {width, height}), -16, -10), theme().ink, 10);
  paragraph(text, notice_, Face::body, theme().card, "status");
}

void Shell::update() {
  Workspace* const workspace = view_->active_workspace();
  if (workspace != nullptr && workspace->update()) surface().moving = true;
}

void Shell::draw(Column& screen) {
  const float width = std::min(screen.width - (on_phone() ? 24 : 48), widest_page);
  Column page{(screen.width - width) / 2, width};
  if (context.shows("header")) draw_header(screen, page);
  page.y = screen.y + (context.shows("intro") && !on_phone() ? 22 : 16);
  if (embedding_) draw_snippet(page);

  update();
  view_->draw(page);
  // Again, so that a setting changed in this frame starts its fit in this frame.
  update();
  // A line along the top is in sight wherever the page is scrolled to.
  const Workspace* const workspace = view_->active_workspace();
  if (const Host::Running* const job = workspace != nullptr ? workspace->fit().running() : nullptr) {
    fill({0, 0, screen.width * static_cast<float>(0.05 + 0.95 * job->fraction), 3}, theme().warm_fill);
  }
  draw_notice();
  screen.y = page.y;
}

}  // namespace kindling::ui
