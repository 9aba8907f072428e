#include "tasks/family.hpp"

#include "tasks/transfer/evaluate.hpp"
#include "tasks/transfer/fit.hpp"
#include "tasks/transfer/models.hpp"

namespace kindling {

Family transfer_family() {
  const InputSpec titles{"titles", "title-", "Names of the items: item, title", false};
  const std::vector<InputSpec> two_domains{
      {"source", "source-", "Ratings from another domain, or a codebook saved from them"},
      {"target", "target-", "The ratings to fill in: a list of user, item, rating, or a grid"},
      titles};
  const std::vector<InputSpec> one_domain{{"ratings", "rating-", "A list of user, item, rating, or a grid"}, titles};
  return {{{"fit transfer", "Fill in sparse ratings with the pattern of another domain",
            "kindling fit transfer --source samples/films/ratings.csv --target samples/cuisines/ratings.csv -o "
            "filled.kindling",
            ModelUse::makes, two_domains, describe_options<FitTransferOptions>(), fit_transfer_task},
           {"fit factors", "Factorise the ratings of one domain, by PMF or MMMF",
            "kindling fit factors --ratings samples/cuisines/ratings.csv --method mmmf -o factors.kindling",
            ModelUse::makes, one_domain, describe_options<FactorOptions>(), fit_factors_task},
           {"evaluate transfer", "Compare transfer with its baselines, and say whether the source helped",
            "kindling evaluate transfer --source samples/shared-pattern/source.csv --target "
            "samples/shared-pattern/target.csv",
            ModelUse::none, two_domains, describe_options<EvaluateTransferOptions>(), evaluate_transfer_task},
           {"evaluate factors", "Compare PMF and MMMF with their baselines",
            "kindling evaluate factors --ratings samples/cuisines/ratings.csv", ModelUse::none, one_domain,
            describe_options<EvaluateFactorOptions>(), evaluate_factors_task},
           {"codebook",
            "Save a transfer model's codebook alone, to share as a source",
            "kindling codebook filled.kindling -o films.codebook",
            ModelUse::reads_and_makes,
            {},
            {},
            codebook_task}},
          {{"transfer", TransferModel::load}, {"factors", FactorModel::load}, {"codebook", CodebookModel::load}}};
}

}  // namespace kindling
