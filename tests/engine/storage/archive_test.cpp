#include "storage/archive.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "kindling/error.hpp"

using namespace kindling;

namespace {

std::string small_archive() {
  Archive archive;
  archive.fields["kind"] = "test";
  Rows matrix(2, 3);
  matrix << 1, 2, 3, 4, 5, 6;
  Sparse sparse(2, 4);
  sparse.insert(1, 3) = 7;
  archive.put("matrix", matrix);
  archive.put("sparse", sparse);
  archive.put("not finite", Floats(Floats::Constant(1, NAN)));
  archive.put("indices", std::vector{2, 0});
  archive.put("texts", std::vector<std::string>{"007", "", "007"});
  return archive.to_bytes();
}

}  // namespace

TEST_CASE("an archive gives back what was put in, in the shape asked for") {
  const std::string bytes = small_archive();
  const Archive archive = Archive::from_bytes("m", bytes);
  CHECK(archive.fields.at("kind") == "test");
  CHECK(archive.rows("matrix", 2, Archive::any)(1, 0) == 4);
  CHECK(archive.sparse("sparse", 2, 4).coeff(1, 3) == 7);
  CHECK(archive.indices("indices", 2, 3) == std::vector{2, 0});
  CHECK(archive.texts("texts", 3) == std::vector<std::string>{"007", "", "007"});

  CHECK_THROWS_AS(archive.rows("matrix", 3, 2), DataError);
  CHECK_THROWS_AS(archive.rows("absent", 1, 1), DataError);
  CHECK_THROWS_AS(archive.floats("indices", 2), DataError);
  CHECK_THROWS_AS(archive.floats("not finite", 1), DataError);
  CHECK_THROWS_AS(archive.indices("indices", 2, 2), DataError);
  CHECK_THROWS_AS(archive.sparse("sparse", 2, 3), DataError);
  CHECK_THROWS_AS(archive.ids("texts"), DataError);
}

TEST_CASE("a model file that is cut short, changed or newer is refused") {
  const std::string bytes = small_archive();
  CHECK(bytes.substr(0, 16) == std::string("\x89KINDLING\r\n\n\x03\0\0\0", 16));
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string changed = bytes;
    changed[at] = static_cast<char>(changed[at] ^ 0x10);
    CHECK_THROWS_AS(Archive::from_bytes("m", changed), DataError);
    CHECK_THROWS_WITH(Archive::from_bytes("m", bytes.substr(0, at)),
                      doctest::Contains(at < 9 ? "not a Kindling model" : "cut short"));
  }
  CHECK_THROWS_AS(Archive::from_bytes("m", bytes + "more"), DataError);
  std::string newer = bytes;
  newer[12] = Archive::version + 1;
  CHECK_THROWS_WITH(Archive::from_bytes("m", newer), doctest::Contains("Open it with a newer Kindling"));
}
