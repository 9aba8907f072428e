#include <cmath>
#include <utility>

#include "core/text.hpp"
#include "ui/state/csv.hpp"
#include "ui/views/transfer.hpp"

namespace kindling::ui {
namespace {

constexpr std::size_t most_level_chips = 11;

/// The rating that a digit key stands for, or NaN for Delete.
std::optional<float> typed_rating(const ColorScale& scale) {
  if (ImGui::IsKeyPressed(ImGuiKey_Delete) || ImGui::IsKeyPressed(ImGuiKey_Backspace)) return NAN;
  for (const ImWchar character : ImGui::GetIO().InputQueueCharacters) {
    const auto digit = static_cast<float>(character - '0');
    if (character >= '0' && character <= '9' && digit >= scale.low && digit <= scale.high) return digit;
  }
  return std::nullopt;
}

}  // namespace

/// The matrix on show is whole, so it can be written out as the input's new file.
void TransferView::edit(Spot spot, float rating) {
  const bool of_target = step_ >= assignment;
  const std::string input = of_target ? "target" : "source";
  const ColorScale& scale = of_target ? target_scale_ : source_scale_;
  Grid grid = of_target ? target_.grid : source_.grid;
  grid.values[spot.row * grid.width() + spot.column] = rating;

  Dataset data = *workspace.wanted().data;
  data.edited = true;
  data.inputs[input] =
      make_file(input + ".csv", grid_csv(grid.rows, of_target ? item_ids_ : grid.columns, grid.values));
  NamedValues reading = parse_query(
      "encoding=utf-8&separator=comma&skip=0&header=yes&layout=grid&row-labels=yes&transpose=false&decimal=point&"
      "zeros=ratings&columns=auto&types=auto");
  if (scale.high > scale.low) reading.emplace_back("scale", format("{}..{}", scale.low, scale.high));
  for (auto& option : reading) option.first.insert(0, input + "-");
  data.options = overlaid(data.options, reading);
  NamedValues settings = workspace.wanted().settings;
  std::erase_if(settings, [&](const auto& setting) { return setting.first.starts_with(input + "-"); });
  workspace.use(std::move(data), std::move(settings));
}

void TransferView::draw_editor(Column& column, const HeatMapInteraction& input) {
  const bool of_target = step_ >= assignment;
  const Grid& grid = of_target ? target_.grid : source_.grid;
  const Value report = workspace.shown().report;
  const std::string side = of_target ? "" : "source_";
  const double users = report["data"][side + "users"].number();
  const double items = report["data"][side + "items"].number();
  if (users > grid.height() || items > grid.width()) {
    return caption(column, format("Showing {} of {} users and {} of {} items.", grid.height(),
                                  with_commas(std::lround(users)), grid.width(), with_commas(std::lround(items))));
  }
  if (!workspace.refittable() || (!of_target && without_source())) return draw_actions(column);
  if (input.pressed) edited_cell_ = input.pointed;
  if (edited_cell_ && (edited_cell_->row >= grid.height() || edited_cell_->column >= grid.width()))
    edited_cell_.reset();

  const ColorScale& scale = of_target ? target_scale_ : source_scale_;
  std::optional<float> rating = input.focused ? typed_rating(scale) : std::nullopt;
  if (rating && input.pointed) edited_cell_ = input.pointed;
  if (!edited_cell_) {
    caption(column, "This matrix is small enough to edit: select a cell.");
  } else {
    const float now = grid.at(*edited_cell_);
    const std::string label = format("{} rates {}", grid.rows[edited_cell_->row], grid.columns[edited_cell_->column]);
    const auto levels = even_stops(scale.low, scale.high, report[side + "scale"]["step"].number());
    if (levels.size() <= most_level_chips) {
      field_label(column, label);
    } else if (const auto moved = slider(
                   column, {"rate", label, levels, std::isnan(now) ? std::nullopt : std::optional<double>(now)})) {
      rating = static_cast<float>(*moved);
    }
    Flow chips(column, 5);
    for (const double level : levels.size() <= most_level_chips ? levels : std::vector<double>()) {
      const std::string name = short_number(level);
      if (chip(chips, "rate." + name, name, static_cast<float>(level) == now)) rating = static_cast<float>(level);
    }
    if (chip(chips, "rate.none", "Not rated", std::isnan(now))) rating = NAN;
    // An edit starts from the matrix on show, so the one before it has to be in there.
    if (rating && workspace.wanted().data == workspace.shown().setup.data) edit(*edited_cell_, *rating);
  }
  draw_actions(column);
}

/// For a matrix that is shown whole.
void TransferView::draw_actions(Column& column) {
  const bool restorable = workspace.wanted().data->edited && dataset_ != own_name;
  const bool exportable = step_ == completion && context_.shows("import");
  if (!restorable && !exportable) return;
  column.skip(8);
  Flow buttons(column);
  if (exportable && button(buttons, {"export.grid", "Save as a grid", Icon::download})) {
    // Without the byte-order mark, Excel garbles every accent.
    context_.host.save("completed-grid.csv", "\xEF\xBB\xBF" + grid_csv(completed_.rows, item_ids_, completed_.values));
  }
  if (restorable && button(buttons, {"undo-edits", "Restore the sample"})) workspace.choose(dataset_);
}

}  // namespace kindling::ui
