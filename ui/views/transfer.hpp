#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kindling/transfer.hpp"
#include "ui/views/common.hpp"

namespace kindling::ui {

/// A rating matrix with a cluster for each row and column. The cluster is -1 where there is none.
struct Clustered {
  Grid grid{};
  std::vector<int> users{};
  std::vector<int> items{};
};

/// Codebook transfer: the pipeline step by step, a user's best items, and whether the source helped.
class TransferView final : public MethodView {
 public:
  explicit TransferView(Context& context);

  void draw(Column& page) override;
  void apply(const NamedValues& query) override;
  NamedValues query() const override;
  void leave() override;
  bool opens(const Model& model) const override { return dynamic_cast<const RatingModel*>(&model) != nullptr; }
  Headlines headlines() const override;
  std::optional<Export> main_table() override;

 private:
  enum Step : std::uint8_t { source, factors, clusters, codebook, assignment, completion, step_count };

  const RatingModel& model() const { return dynamic_cast<const RatingModel&>(*workspace.shown().model); }
  void follow_model();
  void go_to(int step);
  void play();
  HeatMap picture(int step) const;
  Texts describe_prediction(Spot spot);

  bool without_source() const;
  void draw_source_notice(Column& page);
  void draw_strip(Column& page);
  void draw_stage(Column& column);
  void draw_step_buttons(Rect line);
  void draw_factors(Column& column) const;
  void draw_ratings(Column& column);
  void draw_codebook(Column& column, std::optional<Spot> lit, float height) const;
  void draw_editor(Column& column, const HeatMapInteraction& input);
  void draw_actions(Column& column);
  void edit(Spot spot, float rating);
  void draw_settings(Column& column);
  void draw_top_items(Column& column);

  Evaluation verdict_{context_.host, workspace, tab.name, {{"verdict-only", "true"}}};
  int step_ = completion;
  bool playing_ = false;
  float seconds_at_step_ = 1e3;
  std::string user_;
  std::optional<Spot> edited_cell_;

  // What follows from the model.
  int revision_ = 0;
  std::string dataset_;
  TransferSummary summary_;  ///< of an opened factor model, only the counts and the scale
  Clustered source_;
  Clustered target_;
  Grid user_factors_;
  Grid item_factors_;
  Grid source_codebook_;
  Grid codebook_;  ///< as adapted to the target
  Grid completed_;
  ColorScale source_scale_;
  ColorScale target_scale_;
  Texts item_ids_;
  Texts users_;
  std::optional<std::string> answered_user_;
  std::vector<RatedRecommendation> top_items_;
  std::string top_items_error_;
  std::optional<Spot> described_;
  Texts description_;
};

}  // namespace kindling::ui
