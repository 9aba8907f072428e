#pragma once

#include "codebook/transfer.hpp"
#include "transfer/tuning/tune_factors.hpp"

namespace kindling {

// A fit sees only the users and items with ratings, and then one stranger of each kind, so that a grid's empty rows and
// columns change nothing. These give a fitted model `users` and `items` rows, by repeating the strangers'.

Transfer with_more_strangers(Transfer transfer, Index users, Index items);
FactorPredictor with_more_strangers(FactorPredictor predictor, Index users, Index items);
Sparse with_more_strangers(Sparse ratings, Index users, Index items);

}  // namespace kindling
