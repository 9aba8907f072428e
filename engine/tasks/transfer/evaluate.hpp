#pragma once

#include "tasks/task.hpp"
#include "transfer/options.hpp"

namespace kindling {

template <class Base>
struct WithSplits : Base {
  int splits = 5;

  void declare(Options& options) override {
    Base::declare(options);
    options.integer("splits", splits, {1, 100}, "How many 80/20 splits of the ratings to average over");
  }
};

using EvaluateFactorOptions = WithSplits<FactorOptions>;

struct EvaluateTransferOptions : WithSplits<TransferOptions> {
  bool verdict_only = false;
  bool no_curves = false;

  void declare(Options& options) override {
    WithSplits::declare(options);
    options.flag("verdict-only", verdict_only, "Only say whether the source helped: no variants, controls or curves");
    options.flag("no-curves", no_curves, "Leave out the curve over how many ratings are known");
  }
};

Response evaluate_transfer_task(const Call& call);
Response evaluate_factors_task(const Call& call);

}  // namespace kindling
