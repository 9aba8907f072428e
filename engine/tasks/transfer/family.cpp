#include "core/text.hpp"
#include "factorization/estimate.hpp"
#include "kindling/error.hpp"
#include "reading/pairs.hpp"
#include "reading/scale.hpp"
#include "reading/titles.hpp"
#include "storage/archive.hpp"
#include "tasks/call.hpp"
#include "tasks/queries.hpp"
#include "tasks/reports.hpp"
#include "tasks/transfer/words.hpp"
#include "transfer/options.hpp"

namespace kindling {
namespace {

struct KeepSource {
  bool wanted = false;

  void declare(Options& options) {
    options.flag("keep-source", wanted, "Save the source's ratings and factors in the model, for 'matrices'");
  }
};

Ratings ratings_input(const Call& call, const std::string& name) {
  const Ratings* const typed = call.request.inputs.at(name).ratings();
  return typed != nullptr ? *typed : *call.read(name, read_ratings);
}

TransferSource source_input(const Call& call) {
  const Input& input = call.input("source");
  if (!is_model_file(input.bytes)) return ratings_input(call, "source");
  const auto model = load_model(input.name, input.bytes);
  if (const auto* const codebook = dynamic_cast<const CodebookModel*>(model.get())) return *codebook;
  if (const auto* const transfer = dynamic_cast<const TransferModel*>(model.get())) return *transfer;
  throw DataError({input.name}, format("This is a {} model. A source is a file of ratings, or a codebook that "
                                       "'kindling codebook' wrote.",
                                       model->kind()));
}

Response fit_transfer_task(const Call& call) {
  const auto options = call.options<TransferOptions>();
  check_transfer_options(options);
  TransferData data{.source = {},
                    .target = ratings_input(call, "target"),
                    .titles = call.read("titles", read_titles),
                    .keep_source = call.options<KeepSource>().wanted,
                    .earlier = dynamic_cast<const TransferModel*>(call.request.model.get())};
  if (options.codebook_from != CodebookOrigin::target) data.source = source_input(call);
  return fit_response(fit_transfer(std::move(data), options, call.after_reading()));
}

Response fit_factors_task(const Call& call) {
  const auto options = call.options<FactorOptions>();
  return fit_response(
      fit_factors({ratings_input(call, "ratings"), call.read("titles", read_titles)}, options, call.after_reading()));
}

Response evaluate_transfer_task(const Call& call) {
  const auto options = call.options<TransferOptions>();
  const auto protocol = call.options<TransferProtocol>();
  Ratings target = ratings_input(call, "target");
  return {report_on_errors(
      evaluate_transfer({source_input(call), std::move(target)}, options, protocol, call.after_reading()))};
}

Response evaluate_factors_task(const Call& call) {
  const auto options = call.options<FactorOptions>();
  const auto protocol = call.options<FactorProtocol>();
  return {report_on_errors(evaluate_factors(ratings_input(call, "ratings"), options, protocol, call.after_reading()))};
}

/// An empty `rate` is still one new user, and no request for everybody.
Rater rater_of(const Call& call) {
  const auto options = call.options<RaterOptions>();
  Rater rater{options.user};
  if (call.request.options.contains("rate")) rater.ratings.emplace();
  for (const auto& [item, text] : options.rate) {
    const auto rating = parse_number(text);
    if (!rating)
      throw DataError(format("{} gives '{}' the rating '{}', which is not a number.", mention("rate"), item, text));
    rater.ratings->emplace_back(item, *rating);
  }
  return rater;
}

Listing<Prediction> predict_as_asked(const RatingModel& model, const Call& call) {
  const auto options = call.options<PredictOptions>();
  if (call.inputs.empty()) return model.predict_for(rater_of(call), options);
  if (options.item || !call.options<RaterOptions>().empty()) {
    throw UsageError(format("{} names its own users and items, so it does not go with {}, {} or {}.", mention("pairs"),
                            mention("user"), mention("item"), mention("rate")));
  }
  return model.predict_pairs(*call.read("pairs", read_queries), options.explain);
}

Listing<RatedRecommendation> recommend_to_raters(const RatingModel& model, const Call& call) {
  if (!call.options<NewUserOptions>().empty() || !call.inputs.empty()) {
    throw UsageError(
        format("A {} model knows users by their ratings alone. Name one with {}, or describe a new one with {}.",
               model.kind(), mention("user", "ID"), mention("rate", "ITEM=RATING")));
  }
  return model.recommend(rater_of(call), call.options<ListOptions>(), call.progress);
}

Report rating_matrices_report(const RatingModel& model, const Call& call) {
  const RatingMatrices matrices = model.matrices(call.options<MatricesOptions>());
  Report report = matrices_report(matrices);
  if (!matrices.codebook) return report;
  report.summary.clear();
  report.tables.push_back(codebook_table(*matrices.codebook));
  return report;
}

Report with_scale(Report report, const RatingScale& scale) {
  report.details = {{"scale", to_json_value(scale)}, {"coverage", interval_coverage}};
  return report;
}

template <class Kind>
void add_rating_answers(std::vector<Answer>& answers) {
  answers.insert(
      answers.end(),
      {answer_of<Kind>("describe", [](const Kind& model, const Call&) { return report_on(model.summary()); }),
       answer_of<Kind>("matrices", rating_matrices_report),
       answer_of<Kind>("predict",
                       [](const Kind& model, const Call& call) {
                         return with_scale(listing_report("predictions", predict_as_asked(model, call)),
                                           model.summary().scale);
                       }),
       answer_of<Kind>("recommend", [](const Kind& model, const Call& call) {
         return with_scale(listing_report("recommendations", recommend_to_raters(model, call)), model.summary().scale);
       })});
}

std::vector<Answer> rating_answers() {
  const auto share = [](const auto& model, const Call&) { return fit_response(share_codebook(model)); };
  std::vector<Answer> answers{
      answer_of<TransferModel>("codebook", share), answer_of<CodebookModel>("codebook", share),
      answer_of<CodebookModel>("describe",
                               [](const CodebookModel& model, const Call&) { return report_on(model.summary()); }),
      answer_of<CodebookModel>("matrices", [](const CodebookModel& model, const Call&) {
        const CodebookMatrices matrices = model.matrices();
        return Report{.tables = {codebook_table(matrices.codebook)}, .details = to_json_value(matrices)};
      })};
  add_rating_answers<TransferModel>(answers);
  add_rating_answers<FactorModel>(answers);
  return answers;
}

}  // namespace

Family transfer_family() {
  const InputSpec titles{"titles", "title-", "Names of the items: item, title", false};
  const std::vector<InputSpec> two_domains{
      {"source", "source-", "Ratings from another domain, or a codebook saved from them"},
      {"target", "target-", "The ratings to fill in: a list of user, item, rating, or a grid"},
      titles};
  const std::vector<InputSpec> one_domain{{"ratings", "rating-", "A list of user, item, rating, or a grid"}, titles};
  return {{{"fit transfer", "Fill in sparse ratings with the pattern of another domain", ModelUse::makes, two_domains,
            describe_options<TransferOptions, KeepSource>(), fit_transfer_task},
           {"fit factors", "Factorise the ratings of one domain, by PMF or MMMF", ModelUse::makes, one_domain,
            describe_options<FactorOptions>(), fit_factors_task},
           {"evaluate transfer", "Compare transfer with its baselines, and say whether the source helped",
            ModelUse::none, two_domains, describe_options<TransferOptions, TransferProtocol>(), evaluate_transfer_task},
           {"evaluate factors", "Compare PMF and MMMF with their baselines", ModelUse::none, one_domain,
            describe_options<FactorOptions, FactorProtocol>(), evaluate_factors_task},
           {"codebook", "Save a transfer model's codebook alone, to share as a source", ModelUse::reads_and_makes}},
          rating_answers()};
}

}  // namespace kindling
