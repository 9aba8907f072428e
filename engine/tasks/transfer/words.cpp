#include "tasks/transfer/words.hpp"

#include <algorithm>

#include "core/results.hpp"
#include "core/text.hpp"
#include "tasks/reports.hpp"
#include "transfer/tuning/validation.hpp"

namespace kindling {
namespace {

const char* label_of(Factorization method) { return method == Factorization::pmf ? "PMF" : "MMMF"; }

std::string ratings_in_words(const RatingCounts& data, const RatingScale& scale) {
  return format("{} from {:.7g} to {:.7g}, by {} of {}", counted(data.ratings, "rating"), scale.low, scale.high,
                counted(data.users, "user"), counted(data.items, "item"));
}

void add_validation(const Nullable<RatingValidation>& validation, const RatingCounts& data,
                    std::vector<std::string>& sentences) {
  if (!validation && data.ratings < fewest_to_tune)
    sentences.push_back(
        format("Validation needs {} ratings, so the settings that were not given are fixed defaults.", fewest_to_tune));
  if (!validation) return;
  const auto& own = validation->target_only_rmse;
  sentences.push_back(format(
      "RMSE on {}{}: {:.3f}, against {}{:.3f} for user and item offsets and {:.3f} for the mean.",
      counted(validation->ratings, "held-out rating"),
      validation->chose_settings == true ? " that also chose the settings, and so flatter them" : "", validation->rmse,
      own ? format("{:.3f} for the target-only model, ", *own) : "", validation->offsets_rmse, validation->mean_rmse));
}

std::string origin_in_words(const TransferSummary& summary) {
  const TransferOptions& used = summary.settings;
  if (!summary.data.source_ratings) return "a saved file";
  return format("{}, by {} and {}",
                used.codebook_from == CodebookOrigin::target ? "the target's own ratings"
                                                             : counted(*summary.data.source_ratings, "source rating"),
                label_of(used.factorization),
                used.clustering == Clustering::kmeans ? "k-means" : "spectral clustering");
}

std::string method_in_words(const TransferSummary& summary) {
  const TransferMethod method = summary.settings.chosen_method();
  if (method == TransferMethod::hard)
    return "Each user and item has one cluster, and a prediction is their cell of the codebook.";
  const std::string soft = format("soft transfer, averaged over {}", counted(summary.members, "fit"));
  if (method == TransferMethod::soft) return format("Predictions are {}.", soft);
  if (summary.blend == 0) return "Predictions come from a target-only model: soft transfer has no share of the blend.";
  return format("Predictions are {:.0f}% {}, and {:.0f}% a target-only model.", 100 * summary.blend, soft,
                100 * (1 - summary.blend));
}

}  // namespace

Report report_on(const TransferSummary& summary) {
  std::vector<std::string> sentences{format("The target has {}.", ratings_in_words(summary.data, summary.scale))};
  if (summary.left_out_source())
    sentences.emplace_back("The source was left out, because validation did clearly better without it.");
  sentences.push_back(format("The codebook has {} by {} clusters and comes from {}.",
                             summary.settings.user_clusters.value_or(0), summary.settings.item_clusters.value_or(0),
                             origin_in_words(summary)));
  sentences.push_back(method_in_words(summary));
  if (summary.residual)
    sentences.push_back(
        format("The codebook misses the known ratings by {:.3f} (root mean square).", *summary.residual));
  add_validation(summary.validation, summary.data, sentences);
  return fit_report(TransferModel::kind_name, to_json_value(summary), std::move(sentences));
}

Report report_on(const FactorSummary& summary) {
  const FactorOptions& used = summary.settings;
  std::vector<std::string> sentences{format("{} with {} and lambda {:.3g}, fitted on {}.", label_of(used.method),
                                            counted(used.factors.value_or(0), "factor"), used.lambda.value_or(0),
                                            ratings_in_words(summary.data, summary.scale))};
  add_validation(summary.validation, summary.data, sentences);
  return fit_report(FactorModel::kind_name, to_json_value(summary), std::move(sentences));
}

Report report_on(const CodebookSummary& summary) {
  Report report{
      .summary = {format("A codebook of {} by {} clusters, from {} of ratings from {:.7g} to {:.7g}.",
                         summary.user_clusters, summary.item_clusters, counted(summary.clusterings, "clustering"),
                         summary.scale.low, summary.scale.high),
                  "It holds averages over clusters and no ids. Give it to 'fit transfer' as the source."},
      .details = {{"kind", CodebookModel::kind_name},
                  {"settings", {{"user-clusters", summary.user_clusters}, {"item-clusters", summary.item_clusters}}}}};
  report.details.update(to_json_value(summary));
  return report;
}

Report report_on_errors(const Comparison& comparison) {
  const MethodScores& first = comparison.methods.front();
  const MethodScores& baseline = *std::ranges::min_element(comparison.methods, {}, [](const MethodScores& scores) {
    return std::pair(scores.role != MethodRole::baseline, scores.measures.front().value);
  });
  Report report = comparison_report(
      comparison, format("Over {}, {} has an RMSE of {:.3f}. The best baseline, {}, has {:.3f}.",
                         counted(comparison.splits, "80/20 split"), first.method, first.measures.front().value,
                         baseline.method, baseline.measures.front().value));
  if (comparison.verdict && comparison.verdict->outcome == Finding::hurt)
    report.summary.emplace_back("A tuned fit leaves out a source that clearly hurts on its own validation ratings.");
  return report;
}

ResultTable codebook_table(const LabelledMatrix& codebook) {
  std::vector<std::string> columns = numbered_labels("items_", 0, codebook.values.cols());
  columns.insert(columns.begin(), "user_cluster");
  std::vector<Row> rows;
  for (const auto& cells : codebook.values.rowwise()) {
    Row row{std::int64_t{std::ssize(rows)}};
    for (const double cell : cells) row.emplace_back(cell);
    rows.push_back(std::move(row));
  }
  return make_table("cells", std::move(columns), std::move(rows));
}

}  // namespace kindling
