#pragma once

#include "codebook/transfer.hpp"
#include "storage/archive.hpp"
#include "transfer/tuning/tune_factors.hpp"

namespace kindling {

// How the fitted parts of transfer, factor and codebook models lie in a model file. `users` and `items` are the
// numbers of rows that the loaded part must have.

RatingScale load_scale(const Archive& archive, const std::string& field);

void save_codebooks(Archive& archive, const std::vector<Codebook>& codebooks, const std::string& prefix = "");
std::vector<Codebook> load_codebooks(const Archive& archive, const std::string& prefix = "");

void save_memberships(Archive& archive, const std::string& name, const Memberships& memberships);
Memberships load_memberships(const Archive& archive, const std::string& name, Index users, Index items,
                             const Rows& codebook);

void save_transfer(Archive& archive, const Transfer& transfer);
Transfer load_transfer(const Archive& archive, Index users, Index items, const std::vector<Codebook>& codebooks);

void save_factors(Archive& archive, const FactorPredictor& predictor);
FactorPredictor load_factors(const Archive& archive, Index users, Index items);

}  // namespace kindling
