#include "transfer/model/parts.hpp"

#include "codebook/sharing.hpp"
#include "core/results.hpp"
#include "core/text.hpp"

namespace kindling {
namespace {

Fitted<CodebookModel, CodebookSummary> shared(const std::vector<Codebook>& codebooks) {
  const CodebookModel model(for_sharing(codebooks));
  CodebookSummary summary = model.summary();
  if (const Index before = codebooks.front().ratings.rows(); summary.user_clusters < before) {
    summary.notes.add(format("The {} user clusters were joined into {}, so that none describes fewer than {} people.",
                             before, summary.user_clusters, fewest_people_a_shared_cluster));
  }
  return {model, std::move(summary)};
}

}  // namespace

std::vector<std::string> in_order(const std::vector<std::string>& texts, const std::vector<int>& order) {
  std::vector<std::string> ordered;
  ordered.reserve(texts.size());
  for (std::size_t at = 0; at < texts.size(); ++at) ordered.push_back(texts[order[at]]);
  return ordered;
}

RatingParts::RatingParts(Domain fitted_on)
    : domain(std::move(fitted_on)), is_rated(static_cast<std::size_t>(domain.known.cols())) {
  for (Index at = 0; at < domain.known.nonZeros(); ++at) is_rated[domain.known.innerIndexPtr()[at]] = true;
}

FactorModel::FactorModel(const std::shared_ptr<const FactorParts>& parts) : RatingModel(parts), parts_(parts) {}

const FactorSummary& FactorModel::summary() const { return parts_->summary; }

TransferModel::TransferModel(const std::shared_ptr<const TransferParts>& parts) : RatingModel(parts), parts_(parts) {}

const TransferSummary& TransferModel::summary() const { return parts_->summary; }

bool TransferSummary::left_out_source() const {
  return settings.codebook_from == CodebookOrigin::target && was_tuned(tuned, "codebook-from");
}

CodebookModel::CodebookModel(const std::vector<Codebook>& codebooks)
    : codebooks_(std::make_shared<const std::vector<Codebook>>(codebooks)) {}

CodebookSummary CodebookModel::summary() const {
  const Codebook& first = codebooks_->front();
  return {static_cast<int>(first.ratings.rows()), static_cast<int>(first.ratings.cols()), std::ssize(*codebooks_),
          first.scale};
}

Fitted<CodebookModel, CodebookSummary> share_codebook(const TransferModel& model) {
  return shared(model.parts().source_codebooks());
}

Fitted<CodebookModel, CodebookSummary> share_codebook(const CodebookModel& model) { return shared(model.parts()); }

}  // namespace kindling
