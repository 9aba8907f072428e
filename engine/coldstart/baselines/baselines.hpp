#pragma once

#include <memory>

#include "core/random.hpp"
#include "llae/solver.hpp"

// The paper's five baselines. In each, `attributes` is users x attributes and `likes` is users x items.

namespace kindling {

/// Cosine similarity of the attributes' projections on their `rank` leading directions, times the likes (Gantner et al.
/// 2010).
std::unique_ptr<Solver> cbf_knn(const Sparse& attributes, const Sparse& likes);

/// Cosine similarity of users, times the likes, times cosine similarity of items (Sedhain et al. 2014).
std::unique_ptr<Solver> cos_cos(const Sparse& attributes, const Sparse& likes);

/// Ridge regression with penalty `beta` from the attributes' `rank` leading directions to the likes (Sedhain et al.
/// 2017).
std::unique_ptr<Solver> loco(const Sparse& attributes, const Sparse& likes);

/// `rank` BPR factors with penalty `lambda`, then ridge regression with penalty `beta` from attributes to the
/// users' factors (Gantner et al. 2010).
std::unique_ptr<Solver> bpr_map(const Sparse& attributes, const Sparse& likes, const Random& random);

/// Likes and attributes factorised with `rank` shared user factors and penalty `beta`. `lambda` weighs the
/// attributes' error (Krohn-Grimberghe et al. 2012).
std::unique_ptr<Solver> cmf(const Sparse& attributes, const Sparse& likes, const Random& random);

}  // namespace kindling
