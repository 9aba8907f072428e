#include "ui/views/common.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"

namespace kindling::ui {
namespace {

/// Quicker jobs would only make the page flicker.
constexpr double seconds_before_progress = 0.2;

void choose_dataset(const Rect& rect, Workspace& workspace) {
  Texts names;
  Texts titles;
  for (const Sample& sample : workspace.samples()) {
    names.push_back(sample.name);
    titles.push_back(sample.title);
  }
  if (workspace.has_own_data() || workspace.dataset_name() == own_name) {
    names.push_back(own_name);
    titles.emplace_back("Your data");
  }
  const auto current = static_cast<std::size_t>(std::ranges::find(names, workspace.dataset_name()) - names.begin());
  if (const auto title = select(rect, {"dataset", "Data", titles, current < titles.size() ? titles[current] : ""})) {
    workspace.choose(names[std::ranges::find(titles, *title) - titles.begin()]);
  }
}

void draw_waiting(Column& page, const Context& context, Workspace& workspace) {
  Card card(page, "");
  const bool stopped = workspace.halted() || !context.host.asset_error().empty();
  card.skip(110);
  draw_flame(card.take(44).center(), 36);
  const Rect line = card.take(34);
  const char* const state = stopped ? "Nothing has been fitted." : "Learning from the data…";
  draw_text(line, state, Face::body, theme().muted, Align::center);
  add_to_mirror({.kind = "status", .label = state, .rect = line});
  const Button again{"start-over", "Start over", Icon::none, Emphasis::primary};
  const Rect place = card.take(again.size().y);
  // Starting over would put a sample in the place of a page's own data, with nothing to say so.
  const bool offered = context.shows("samples") || workspace.dataset_name() != own_name || workspace.error().empty();
  if (stopped && offered && button(inset(place, (card.width - again.size().x) / 2, 0), again)) workspace.start_over();
  card.skip(100);
}

}  // namespace

Grid to_grid(const LabelledMatrix& matrix) {
  return {matrix.rows, matrix.columns, {matrix.values.data(), matrix.values.data() + matrix.values.size()}};
}

void announce_list(const Context& context, const Workspace& workspace, const NamedValues& options) {
  const Fit& fit = workspace.shown();
  const auto report = [&] { return run(make_request("recommend", {}, options, fit.model)).report; };
  context.host.platform().result_shown({workspace.kind(), "recommend", fit.setup.data->name, report});
}

void introduce(Column& page, const Context& context, const std::string& question, const std::string& answer) {
  if (!context.shows("intro")) return;
  heading(page, question, 1);
  page.skip(4);
  paragraph(page, answer, Face::body, theme().muted);
  page.skip(16);
}

bool data_bar(Column& page, Context& context, Workspace& workspace) {
  const Host::Running* const job = workspace.fit().running();
  const bool slow = job != nullptr && (job->seconds() > seconds_before_progress || !workspace.ready());
  if (job != nullptr && !slow) surface().moving = true;  // or a job that reports nothing would never get its Cancel
  if (context.shows("samples")) {
    Rect line = page.take(control_height());
    choose_dataset(cut_left(line, on_phone() ? line.width() : 190), workspace);
    Column about =
        on_phone() ? Column{page.left, page.width, page.y + 8} : Column{line.min.x + 14, line.width() - 14, line.min.y};
    const std::string text = workspace.wanted().data ? workspace.wanted().data->about : "";
    const auto lines = static_cast<float>(wrap_lines(text, Face::small, about.width).size());
    if (!on_phone()) about.skip(std::max(line.height() - 18 * lines, -2.0F) / 2);
    // The progress takes the description's place, so that nothing moves under a hand on a slider.
    const Rect place = rect_at({about.left, on_phone() ? about.y : line.min.y}, {about.width, control_height()});
    if (!slow) caption(about, text);
    page.y = std::max(place.max.y, place.min.y + 18 * lines - 2);
    if (slow && progress_line(place, *job)) workspace.cancel();
    page.skip(gutter);
  } else if (slow && !workspace.ready()) {
    if (progress_line(page.take(control_height()), *job)) workspace.cancel();
    page.skip(gutter);
  }
  alert(page, workspace.error().empty() ? context.host.asset_error() : workspace.error());
  if (!workspace.ready()) draw_waiting(page, context, workspace);
  return workspace.ready();
}

bool progress_line(Rect line, const Host::Running& job, const std::string& id) {
  line.max.x = std::min(line.max.x, line.min.x + 440);
  const Button cancel{id, "Cancel"};
  const Rect text = rect_at({line.min.x, line.center().y - 15}, {line.width() - cancel.size().x - 14, 20});
  draw_text(text, job.stage + "…", Face::small, theme().ink);
  add_to_mirror({.kind = "status", .label = job.stage, .rect = text, .value = format("{:.0f}%", 100 * job.fraction)});
  Rect bar(text.min.x, text.max.y + 3, text.max.x, text.max.y + 7);
  fill(bar, theme().line, 2);
  fill(cut_left(bar, std::max(bar.width() * static_cast<float>(job.fraction), 4.0F)), theme().warm_fill, 2);
  return button_at_end(line, cancel);
}

bool await_evaluation(Column& column, Evaluation& evaluation, const Workspace& workspace) {
  if (evaluation.result() != nullptr) return true;
  const std::string error = with_labels(evaluation.outcome().error, workspace.labels());
  if (!workspace.refittable()) {
    caption(column, "A model file holds no data to test on. Add the files under Your data.");
  } else if (const Host::Running* const job = evaluation.job().running()) {
    if (progress_line(column.take(control_height()), *job, "cancel-evaluation")) evaluation.cancel();
  } else if (evaluation.cancelled()) {
    Flow flow(column);
    if (button(flow, {"evaluate", "Run the test"})) evaluation.restart();
  } else if (error.empty()) {
    draw_text(column.take(control_height()), "Waiting for the fit…", Face::small, theme().muted);
  }
  alert(column, error);
  return false;
}

void draw_verdict(Column& column, const Comparison& comparison, const Headlines& headlines) {
  struct Look {
    std::string headline;
    Color color;
    Icon icon = Icon::none;
    const char* sign = "";
  };
  const Finding finding = comparison.verdict->outcome;
  Look look{headlines.no_difference, theme().muted, Icon::none, "≈"};
  if (finding == Finding::helped) look = {headlines.helped, theme().warm, Icon::check};
  if (finding == Finding::hurt) look = {headlines.hurt, theme().cool, Icon::cross};
  if (finding == Finding::too_few) look = {"Too few ratings to tell", theme().muted, Icon::none, "?"};
  Rect line = column.take(26);
  add_to_mirror({.kind = "status", .label = look.headline, .rect = line, .id = "verdict", .value = name_of(finding)});
  const Rect badge = cut_left(line, 26);
  fill(badge, faded(look.color, 0.15F), 13);
  draw_text(badge, look.sign, Face::bold, look.color, Align::center);
  draw_icon(look.icon, badge.center(), look.color);
  cut_left(line, 9);
  draw_text(line, look.headline, Face::bold, look.icon == Icon::none ? theme().ink : look.color);
  column.skip(6);
  caption(column, verdict_in_words(comparison));
}

void auto_switch(const Card& card, Workspace& workspace) {
  if (switch_at_end(card.title_line, "auto", "Auto", workspace.automatic())) {
    workspace.set_automatic(!workspace.automatic());
  }
}

void setting_slider(Column& column, Workspace& workspace, const std::string& option, std::vector<double> stops) {
  const std::optional<double> value = parse_number(workspace.setting(option));
  if (!value) return;
  if (const auto moved =
          slider(column, {"setting." + option, label_of(option, workspace.labels()), std::move(stops), value})) {
    workspace.adjust(option, short_number(*moved));
  }
}

void fit_details(Column& column, Workspace& workspace) {
  if (!disclosure(column, "details", "About this fit")) return;
  for (const Texts* const sentences : {&workspace.shown().report.summary, &workspace.shown().report.notes}) {
    for (const std::string& sentence : *sentences) {
      caption(column, with_labels(sentence, workspace.labels()));
      column.skip(5);
    }
  }
  if (!workspace.refittable()) return;
  Texts options{"seed"};
  if (!workspace.setting("min-rating").empty()) options.emplace_back("min-rating");
  column.skip(4);
  tiles(column, static_cast<int>(options.size()), 110, 12, [&](Column& tile, int i) {
    const std::string& option = options[i];
    const std::string label = label_of(option, workspace.labels());
    field_label(tile, label);
    const auto typed =
        text_field(tile.take(control_height()), "setting." + option, label, workspace.setting(option), "");
    if (typed) workspace.change({{option, typed->empty() ? "auto" : *typed}});
    tile.skip(6);
  });
}

}  // namespace kindling::ui
