#include "reading/features.hpp"
#include "reading/npy.hpp"
#include "tests/fuzz/fuzzing.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {  // NOLINT(*-identifier-naming)
  using namespace kindling;
  const Input input{"fuzz.npy", as_text(data, size)};
  if (!is_npy(input.bytes)) return -1;
  allowing_refusal([&] {
    Notes notes;
    const Rows features = read_features(input, notes).values;
    expect(features.size() > 0 && features.size() <= std::ssize(input.bytes), "the values come from the file");
    expect(features.allFinite(), "features are finite");
    expect(std::ssize(read_labels(input, 0, notes).of_example) == features.size(), "a label a value");
  });
  return 0;
}
