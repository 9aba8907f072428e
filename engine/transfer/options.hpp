#pragma once

#include <optional>

#include "codebook/source.hpp"
#include "core/fit_options.hpp"

namespace kindling {

/// How one domain is factorised: the source of a transfer, or the ratings of `fit factors`.
struct FactorOptions {
  FitOptions fit;
  Factorization factorization = Factorization::pmf;
  std::optional<int> factors;
  std::optional<double> lambda;
  std::optional<int> passes;
  std::optional<double> interval_width;

  virtual ~FactorOptions() = default;
  virtual void declare(Options& options);

  /// All but the factorisation, which the two tasks name differently.
  void declare_common(Options& options);

  /// The defaults for these ratings, with what was given in their place.
  FactorSettings settings_for(const RatingMatrix& ratings) const;
};

enum class TransferMethod : std::uint8_t { blend, soft, hard };

enum class CodebookOrigin : std::uint8_t { source, target };

struct TransferOptions : FactorOptions {
  std::optional<TransferMethod> method;
  std::optional<CodebookOrigin> codebook_from;
  Clustering clustering = Clustering::kmeans;
  std::optional<int> user_clusters;
  std::optional<int> item_clusters;
  std::optional<double> strength;
  std::optional<double> blend;
  std::optional<double> similar_items;

  void declare(Options& options) override;

  /// Throws a `UsageError` for a setting that the method does not have.
  void check() const;

  TransferMethod chosen_method() const {
    return method.value_or(fit.preset == Preset::paper ? TransferMethod::hard : TransferMethod::blend);
  }
};

/// Factorises `ratings` as the source that `options` describe, unless its factors are `known`.
Source make_source(RatingMatrix ratings, const TransferOptions& options, Overlap overlap = {},
                   const Progress& progress = {}, std::optional<Factors> known = {});

}  // namespace kindling
