#include <cmath>

#include "data/matching.hpp"
#include "reading/features.hpp"
#include "reading/pairs.hpp"
#include "reading/titles.hpp"
#include "tests/engine/reading/reading.hpp"

using namespace kindling;
using namespace kindling::reading;

namespace {

std::string pairs(Pairs (*read)(const Input&, Notes&), std::string_view text) {
  return outcome([&] {
    Notes notes;
    const Pairs found = read(file(text), notes);
    std::string spelled;
    for (const Pair& pair : found.entries)
      spelled += format("{}/{}/{} ", found.left[pair.left], found.right[pair.right], pair.weight);
    return spelled;
  });
}

IdMap ids(const std::vector<std::string>& all) {
  IdMap map;
  for (const std::string& id : all) map.add(id);
  return map;
}

std::string titles(std::string_view text) {
  Notes notes;
  return outcome([&] {
    Titles read = read_titles(file(text), notes);
    read.name = "f.csv";
    return listed(titles_of(read, ids({"1", "2"}), notes));
  });
}

std::string spelled(const Rows& matrix) {
  std::string text;
  for (Index i = 0; i < matrix.size(); ++i)
    text += format("{}{}", matrix.data()[i], (i + 1) % matrix.cols() == 0 ? ";" : " ");
  return text;
}

std::string features(std::string_view bytes) {
  Notes notes;
  return outcome([&] { return spelled(read_features(file(bytes), notes).values); });
}

template <class Value>
std::string npy(std::string_view type, std::string_view order, std::string_view shape,
                const std::vector<Value>& values) {
  const std::string header = format("{{'descr': '{}', 'fortran_order': {}, 'shape': {}, }}\n", type, order, shape);
  return std::string("\x93NUMPY\x01\0", 8) + static_cast<char>(header.size()) + '\0' + header +
         std::string(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value));
}

std::string labels(std::string_view bytes, Index examples) {
  return outcome([&] {
    Notes notes;
    const Labels read = read_labels(file(bytes), examples, notes);
    std::string text;
    for (const int label : read.of_example) text += read.classes[label] + ";";
    return text;
  });
}

}  // namespace

TEST_CASE("queries, links and tags") {
  CHECK(pairs(read_queries, "item,user,rating\ntea,bob,\ntea,ann,4\ntea,bob,\n") == "bob/tea/1 ann/tea/1 bob/tea/1 ");
  CHECK(pairs(read_queries, "ann,tea") == "ann/tea/1 ");
  CHECK(pairs(read_links, "friendID\tuserID\n2\t1\n") == "1/2/1 ");
  CHECK(pairs(read_links, "source,target\nann,bob\ncy,\n") == "ann/bob/1 ");
  CHECK(pairs(read_links, "# Nodes: 3\n1 2\n2 3\n") == "1/2/1 2/3/1 ");
  CHECK(pairs(read_links, ",a,b\na,0,1\nb,0,0\n") == "a/b/1 ");
  CHECK(pairs(read_tags, "user,tag,count\nann,calm,2\nann,calm,3\nbob,loud,0\n") == "ann/calm/5 ");
  CHECK(pairs(read_tags, "userID\tartistID\ttagID\tday\n2\t5\t13\t1\n2\t6\t13\t1\n") == "2/13/2 ");
  CHECK(said(pairs(read_tags, "ann,calm,2\nann,loud,-1\n")) == has("line 2, column 3: The count '-1' is negative"));
}

TEST_CASE("titles") {
  CHECK(titles("2|It (1990)|01-Jan-1990||0|1\n1|Up|||1|0\n") == "Up, It (1990)");
  CHECK(titles("1::\"Weird\" (1989)::Comedy\n2::\"Open: Part, 2::Drama\n3::Shut\"::Drama\n") ==
        "\"Weird\" (1989), \"Open: Part, 2");
  CHECK(titles("year,title,movieId\n1966,\"Good, Bad\",1\n2000,\"'=1+1\",2\n") == "Good, Bad, =1+1");
  CHECK(titles("id\tname\turl\n1\t<script>%s##\thttp://a\n") == "<script>%s##, ");
  CHECK(said(titles("item,title\n01,Up\n")) == has("This file has '01', and that has '1'"));
}

TEST_CASE("ids that do not match are counted") {
  Notes notes;
  const IdMap known = ids({"7", "8"});
  CHECK(match_ids({ids({"8", "007", "7"}), "a.csv"}, {known, "b.csv"}, "user", notes) == std::vector{1, -1, 0});
  CHECK(joined(notes.worded(as_flag)) == "a.csv: 2 of 3 users are in b.csv, and 1 is not, such as '007'.");
  CHECK_THROWS_WITH_AS(match_ids({ids({"u7"}), "a.csv"}, {known, "b.csv"}, "user", notes),
                       has("This file has 'u7', and that has '7'"), DataError);
}

TEST_CASE("features from a table") {
  for (const char* text : {"0.5,2\n3,4\n", "x,y\n0.5,2\n3,4\n", "0,5;2\n3;4\n", ",0,1\n0,0.5,2\n1,3,4\n",
                           "id,a,b,class\n7,0.5,2,1\n9,3,4,2\n", "one.png 0.5 2\ntwo.png 3 4\n"}) {
    INFO(text);
    CHECK(features(text) == "0.5 2;3 4;");
  }
  CHECK(said(features("1,2\n3,\n")) == has("line 2, column 2: Found a blank"));
}

TEST_CASE("features from .npy") {
  const std::string single = npy<float>("<f4", "False", "(2, 3)", {1, 2, 3, 4, 5, 6});
  CHECK(features(single) == "1 2 3;4 5 6;");
  CHECK(features(npy<double>("<f8", "True", "(2, 3)", {1, 2, 3, 4, 5, 6})) == "1 3 5;2 4 6;");
  CHECK(features(npy<std::uint8_t>("|u1", "False", "(1, 2, 2)", {1, 2, 3, 255})) == "1 2 3 255;");
  CHECK(features(npy<std::uint16_t>(">i2", "False", "(2,)", {0x0100, 0xFEFF})) == "1;-2;");
  CHECK(features(npy<std::uint16_t>("<f2", "False", "(1, 2)", {0x3C00, 0xC100})) == "1 -2.5;");
  for (std::size_t size = 6; size < single.size(); ++size)
    CHECK(said(features(single.substr(0, size))) == has("cut short"));
  CHECK(said(features(npy<float>("<f4", "False", "(99999999999, 99999999999)", {1}))) == has("cut short"));
  CHECK(said(features(npy<float>("<f4", "True", "(1, 2, 2)", {1, 2, 3, 4}))) == has("Fortran order"));
  CHECK(features(npy<float>("<f4", "True", "(2, 2, 1)", {1, 2, 3, 4})) == "1 3;2 4;");
  CHECK(said(features(npy<float>("|O", "False", "(1, 1)", {1}))) == has("not plain numbers"));
  CHECK(said(features(npy<float>("<f4", "False", "(2, 1)", {1, NAN}))) == has("Row 2, column 1 is nan"));
}

TEST_CASE("labels") {
  CHECK(labels("polar bear\nred fox\n", 2) == "polar bear;red fox;");
  CHECK(labels("animal\nowl\nfox\n", 2) == "owl;fox;");
  CHECK(labels("Report\n\nclass,\nowl,\nfox,\n", 2) == "owl;fox;");
  CHECK(labels("1 07\n2 7\n", 2) == "07;7;");
  CHECK(labels(npy<std::int64_t>("<i8", "False", "(3,)", {7, 12, 7}), 3) == "7;12;7;");
  CHECK(said(labels("owl\nfox\nowl\n", 2)) == has("3 labels for 2 rows"));
}

TEST_CASE("classes") {
  Notes notes;
  const Classes classes = read_classes(file("class,fur,size\nfox,yes,1.5\nowl,no,0\n"), notes);
  CHECK(listed(classes.names.ids()) + " " + listed(classes.attribute_names) == "fox, owl fur, size");
  CHECK(spelled(classes.attributes) == "1 1.5;0 0;");
  CHECK(read_classes(file("0,1,0\n1,0,1\n"), notes).names.size() == 2);
  CHECK_THROWS_WITH_AS(read_classes(file("fox,1\nfox,0\n"), notes),
                       has("line 2, column 1: The class 'fox' is listed twice"), DataError);
  CHECK(listed(read_class_names(file("unseen\nowl\n"), classes.names, notes)) == "owl");
  CHECK_THROWS_WITH_AS(read_class_names(file("owl\nbat\n"), classes.names, notes),
                       has("line 2, column 1: There is no class 'bat'"), DataError);
}
