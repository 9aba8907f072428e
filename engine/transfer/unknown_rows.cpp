#include "transfer/unknown_rows.hpp"

namespace kindling {
namespace {

template <class Numbers>
void repeat_last_row(Numbers& numbers, Index rows) {
  const Index last = numbers.rows() - 1;
  numbers.conservativeResize(rows, numbers.cols());
  for (Index row = last + 1; row < rows; ++row) numbers.row(row) = numbers.row(last);
}

void repeat_unknown_row(Offsets& offsets, Index users, Index items) {
  for (const auto& [side, rows] : {std::pair{&offsets.users, users}, {&offsets.items, items}}) {
    repeat_last_row(side->values, rows);
    repeat_last_row(side->variances, rows);
  }
}

TargetOnly with_unknown_rows(TargetOnly own, Index users, Index items) {
  for (const auto& [side, rows] : {std::pair{&own.factors.users, users}, {&own.factors.items, items}}) {
    repeat_last_row(side->rows, rows);
    repeat_last_row(side->noises, rows);
    repeat_last_row(side->variances, rows);
  }
  own.similar = {kindling::with_unknown_rows(std::move(own.similar.weights), items, items),
                 kindling::with_unknown_rows(std::move(own.similar.residuals), users, items)};
  return own;
}

}  // namespace

Sparse with_unknown_rows(Sparse ratings, Index users, Index items) {
  ratings.conservativeResize(users, items);
  ratings.makeCompressed();
  return ratings;
}

Transfer with_unknown_rows(Transfer transfer, Index users, Index items) {
  if (transfer.hard) {
    transfer.hard->memberships.users.resize(users, -1);
    transfer.hard->memberships.items.resize(items, -1);
    repeat_unknown_row(transfer.hard->offsets, users, items);
  }
  for (SoftTransfer& member : transfer.soft.members) {
    repeat_last_row(member.users, users);
    for (Rows* by_item : {&member.items, &member.item_means, &member.item_squares}) repeat_last_row(*by_item, items);
    repeat_unknown_row(member.offsets, users, items);
  }
  if (transfer.own) transfer.own = std::make_shared<const TargetOnly>(with_unknown_rows(*transfer.own, users, items));
  return transfer;
}

FactorPredictor with_unknown_rows(FactorPredictor predictor, Index users, Index items) {
  repeat_last_row(predictor.factors.users, users);
  repeat_last_row(predictor.factors.thresholds, users);
  repeat_last_row(predictor.factors.items, items);
  repeat_unknown_row(predictor.offsets, users, items);
  return predictor;
}

}  // namespace kindling
