#pragma once

#include "codebook/transfer.hpp"
#include "transfer/tuning/tune_factors.hpp"

namespace kindling {

// A fit sees only the users and items with ratings, and then one row for the unknown ones of each kind, so that a
// grid's empty rows and columns change nothing. These give a fitted model `users` and `items` rows, by repeating that
// one.

Transfer with_unknown_rows(Transfer transfer, Index users, Index items);
FactorPredictor with_unknown_rows(FactorPredictor predictor, Index users, Index items);
Sparse with_unknown_rows(Sparse ratings, Index users, Index items);

}  // namespace kindling
