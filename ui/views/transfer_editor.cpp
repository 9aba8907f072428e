#include <cmath>
#include <utility>

#include "core/text.hpp"
#include "kindling/output.hpp"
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

Ratings ratings_of(const Grid& grid, const Texts& item_ids) {
  Ratings ratings;
  for (const std::string& user : grid.rows) ratings.users.add(user);
  for (const std::string& item : item_ids) ratings.items.add(item);
  for (int user = 0; user < grid.height(); ++user) {
    for (int item = 0; item < grid.width(); ++item) {
      if (const float value = grid.at({user, item}); !std::isnan(value)) ratings.entries.push_back({user, item, value});
    }
  }
  return ratings;
}

std::string grid_csv(const Grid& grid, Texts item_ids) {
  std::vector<Row> rows;
  for (int user = 0; user < grid.height(); ++user) {
    Row& row = rows.emplace_back(Row{grid.rows[user]});
    for (int item = 0; item < grid.width(); ++item) row.emplace_back(double{grid.at({user, item})});
  }
  item_ids.insert(item_ids.begin(), "user");
  // Without the byte-order mark, Excel garbles every accent.
  return "\xEF\xBB\xBF" + to_csv(make_table("", std::move(item_ids), std::move(rows)));
}

}  // namespace

/// The matrix on show is whole, so it can take its input's place.
void TransferView::edit(Spot spot, float rating) {
  const bool of_target = step_ >= assignment;
  Grid grid = of_target ? target_.grid : source_.grid;
  grid.values[spot.row * grid.width() + spot.column] = rating;
  Ratings ratings = ratings_of(grid, of_target ? item_ids_ : grid.columns);
  ratings.name = of_target ? "target" : "source";
  ratings.scale = of_target ? summary_.scale : summary_.source_scale;

  Dataset data = *workspace.wanted().data;
  data.edited = true;
  data.inputs[ratings.name] = File(ratings);
  workspace.use(std::move(data), workspace.wanted().settings);
}

void TransferView::draw_editor(Column& column, const HeatMapInteraction& input) {
  const bool of_target = step_ >= assignment;
  const Grid& grid = of_target ? target_.grid : source_.grid;
  const std::int64_t users = of_target ? summary_.data.users : summary_.data.source_users.value_or(0);
  const std::int64_t items = of_target ? summary_.data.items : summary_.data.source_items.value_or(0);
  if (users > grid.height() || items > grid.width()) {
    return caption(column, format("Showing {} of {} users and {} of {} items.", grid.height(), with_commas(users),
                                  grid.width(), with_commas(items)));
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
    const auto levels = even_stops(scale.low, scale.high, (of_target ? summary_.scale : summary_.source_scale).step);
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
    context_.host.platform().save_file({"completed-grid.csv", grid_csv(completed_, item_ids_)});
  }
  if (restorable && button(buttons, {"undo-edits", "Restore the sample"})) workspace.choose(dataset_);
}

}  // namespace kindling::ui
