#pragma once

#include <optional>

#include "core/random.hpp"
#include "kindling/progress.hpp"
#include "linalg/centred.hpp"
#include "linalg/leading_eigen.hpp"
#include "llae/weights.hpp"

// The paper's five baselines. In each, `attributes` is users x attributes and `likes` is users x items. The classes
// keep what one solve can pass to the next, so each serves one thread at a time. BPR's epochs, CMF's sweeps and the
// randomised SVD are fixed in number as part of the method, and never count as a step limit.

namespace kindling {

/// Cosine similarity of users, times the likes, times cosine similarity of items (Sedhain et al. 2014).
LinearFit cos_cos(const Sparse& attributes, const Sparse& likes);

struct CbfKnnSettings {
  int directions = 0;
};

struct LocoSettings {
  int directions = 0;
  double ridge = 0;
};

/// Two methods that weigh each known user by a product of the attributes' projections on their leading directions,
/// and add up the likes.
class ProjectedAttributes {
 public:
  ProjectedAttributes(const Sparse& attributes, const Sparse& likes)
      : attributes_(attributes, false), likes_(likes, false) {}

  /// Cosine similarity of the projections, times the likes (Gantner et al. 2010).
  LinearFit cbf_knn(const CbfKnnSettings& settings, const Progress& progress = {});

  /// Ridge regression from the projections to the likes (Sedhain et al. 2017).
  LinearFit loco(const LocoSettings& settings, const Progress& progress = {});

 private:
  Rows leading_directions(int count, const Progress& progress);
  LinearFit through_users(Rows directions, const Rows& users) const;

  Centred attributes_;
  Centred likes_;
  int most_asked_ = 0;
  LeadingEigen leading_;
};

struct BprSettings {
  int factors = 0;
  double penalty = 0;

  bool operator==(const BprSettings&) const = default;
};

struct BprFactors {
  BprSettings settings;
  Rows users;   ///< users x factors
  Rows items;   ///< items x factors
  Floats bias;  ///< one an item
};

struct BprMapSettings {
  BprSettings bpr;
  double ridge = 0;
};

/// BPR factors, then ridge regression from the attributes to the users' factors (Gantner et al. 2010).
class BprMap {
 public:
  BprMap(const Sparse& attributes, const Sparse& likes, const Random& random)
      : attributes_(attributes, false), likes_(likes), random_(random) {}

  LinearFit solve(const BprMapSettings& settings, const Progress& progress = {});

 private:
  Centred attributes_;
  Sparse likes_;
  Random random_;
  std::optional<BprFactors> factors_;
};

struct CmfSettings {
  int factors = 0;
  double attribute_weight = 1;  ///< a
  double penalty = 0;           ///< p
};

/// Collective factorisation (Krohn-Grimberghe et al. 2012), by alternating least squares on
///
///     |X - UV'|^2 + a |S - UZ'|^2 + p (|U|^2 + |V|^2 + |Z|^2)
LinearFit cmf(const Centred& attributes, const Centred& likes, const CmfSettings& settings, Random random,
              const Progress& progress = {});

}  // namespace kindling
