#include "tables/rows.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "core/text.hpp"

namespace kindling {

bool is_empty(const Cell& cell) {
  const auto* number = std::get_if<double>(&cell);
  return std::holds_alternative<std::monostate>(cell) || (number != nullptr && !std::isfinite(*number));
}

std::string shares_text(const Shares& shares) {
  std::string text;
  for (const auto& [name, value] : shares) text += format("{}{} {:+.3f}", text.empty() ? "" : "; ", name, value);
  return text;
}

void write_rows(const ResultTable& table, const Sink& sink,
                const std::function<void(TextBuffer&, std::int64_t, const Row&)>& append_row) {
  constexpr std::int64_t block_size = 2048;
  constexpr std::int64_t batch_size = 32 * block_size;
  for (std::int64_t start = 0; start < table.row_count; start += batch_size) {
    const std::int64_t end = std::min(start + batch_size, table.row_count);
    std::vector<TextBuffer> blocks(static_cast<std::size_t>((end - start + block_size - 1) / block_size));
    parallel_for(std::ssize(blocks), [&](std::ptrdiff_t block) {
      const std::int64_t first = start + block * block_size;
      TextBuffer text;
      for (auto row = first; row < std::min(first + block_size, end); ++row) append_row(text, row, table.row(row));
      blocks[static_cast<std::size_t>(block)] = std::move(text);
    });
    for (const TextBuffer& block : blocks) sink({block.data(), block.size()});
  }
}

}  // namespace kindling
