#include "transfer/strangers.hpp"

namespace kindling {
namespace {

template <class Numbers>
void repeat_last_row(Numbers& numbers, Index rows) {
  const Index last = numbers.rows() - 1;
  numbers.conservativeResize(rows, numbers.cols());
  for (Index row = last + 1; row < rows; ++row) numbers.row(row) = numbers.row(last);
}

void repeat_strangers(Offsets& offsets, Index users, Index items) {
  for (const auto& [side, rows] : {std::pair{&offsets.users, users}, {&offsets.items, items}}) {
    repeat_last_row(side->values, rows);
    repeat_last_row(side->doubts, rows);
  }
}

TargetOnly with_more_strangers(TargetOnly own, Index users, Index items) {
  for (const auto& [side, rows] : {std::pair{&own.factors.users, users}, {&own.factors.items, items}}) {
    repeat_last_row(side->rows, rows);
    repeat_last_row(side->noises, rows);
    repeat_last_row(side->doubts, rows);
  }
  own.similar = {kindling::with_more_strangers(std::move(own.similar.weights), items, items),
                 kindling::with_more_strangers(std::move(own.similar.surprises), users, items)};
  return own;
}

}  // namespace

Sparse with_more_strangers(Sparse ratings, Index users, Index items) {
  ratings.conservativeResize(users, items);
  ratings.makeCompressed();
  return ratings;
}

Transfer with_more_strangers(Transfer transfer, Index users, Index items) {
  if (transfer.hard) {
    transfer.hard->memberships.users.resize(users, -1);
    transfer.hard->memberships.items.resize(items, -1);
    repeat_strangers(transfer.hard->offsets, users, items);
  }
  for (SoftTransfer& member : transfer.soft.members) {
    repeat_last_row(member.users, users);
    for (Rows* by_item : {&member.items, &member.item_means, &member.item_squares}) repeat_last_row(*by_item, items);
    repeat_strangers(member.offsets, users, items);
  }
  if (transfer.own) transfer.own = std::make_shared<const TargetOnly>(with_more_strangers(*transfer.own, users, items));
  return transfer;
}

FactorPredictor with_more_strangers(FactorPredictor predictor, Index users, Index items) {
  repeat_last_row(predictor.factors.users, users);
  repeat_last_row(predictor.factors.thresholds, users);
  repeat_last_row(predictor.factors.items, items);
  repeat_strangers(predictor.offsets, users, items);
  return predictor;
}

}  // namespace kindling
