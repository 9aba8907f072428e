#include "reading/likes.hpp"
#include "tests/engine/reading/reading.hpp"

using namespace kindling;
using namespace kindling::reading;

namespace {

/// A list in which user u rates one item with the u-th value, `times` times over.
std::string list_of(const std::vector<double>& values, int times = 1, std::string text = "") {
  for (int i = 0; i < times * std::ssize(values); ++i) text += format("u{},tea,{}\n", i, values[i % values.size()]);
  return text;
}

std::string scale(const std::string& text, const ReadOptions& options = {}) {
  Notes notes;
  const RatingScale found = read_ratings(file(text, options), notes).scale;
  return format("{} {} {}", found.low, found.high, found.step);
}

std::string likes(std::string_view text, std::optional<double> min_rating = {}, const ReadOptions& options = {}) {
  return outcome([&] {
    Notes notes;
    const Pairs pairs = read_likes(file(text, options), min_rating, notes).pairs;
    std::vector<std::string> parts;
    parts.reserve(pairs.entries.size());
    for (const Pair& pair : pairs.entries) parts.push_back(pairs.left[pair.left] + "/" + pairs.right[pair.right]);
    return joined(parts);
  });
}

std::optional<double> threshold(const std::string& text) {
  Notes notes;
  return read_likes(file(text), {}, notes).min_rating;
}

}  // namespace

TEST_CASE("three columns are a list or a grid, or a question") {
  CHECK(ratings("user,tea,jam\nann,5,3\nbob,4,2\n") == "ann/jam/3 ann/tea/5 bob/jam/2 bob/tea/4");
  CHECK(ratings("\ttea\tjam\n1\t5\t3\n2\t4\n") == "1/jam/3 1/tea/5 2/tea/4");
  CHECK(ratings("ann,5,\nbob,,2\n") == "ann/1/5 bob/2/2");
  CHECK(ratings("ann,1,5\nann,2,3\nbob,1,4\n") == "ann/1/5 ann/2/3 bob/1/4");
  CHECK(ratings("1,1,5\n1,2,3\n2,1,4\n2,3,1\n") == "1/1/5 1/2/3 2/1/4 2/3/1");
  CHECK(ratings("a,x,5\nb,y,3\n") == "a/x/5 b/y/3");
  CHECK(ratings("name,Book,Film\nann,5,1\nbob,,3\n") == "ann/Book/5 ann/Film/1 bob/Film/3");
  for (const char* text : {"5,3,1\n4,2,1\n", "ann,5,3\nbob,4,2\n", "tea,jam,egg\n5,3,1\n4,2,1\n5,3,2\n"}) {
    CHECK(said(ratings(text)) == has("Give --my-layout list or --my-layout grid"));
  }
  CHECK(ratings("5,3,1\n", with(&ReadOptions::layout, Layout::list)) == "5/3/1");
  CHECK(ratings("5,3,1\n", with(&ReadOptions::layout, Layout::grid)) == "1/1/5 1/2/3 1/3/1");
  CHECK(said(ratings("user,item\nann,tea\n")) == has("no column of ratings"));
  CHECK(said(ratings("user,item,food,service\nann,inn,4,5\n")) == has("Both 'food' and 'service'"));
}

TEST_CASE("a grid's labels are told from its ratings") {
  const char* const bare = "5,,1\n,,\n,4,2\n";
  CHECK(ratings(bare) == "1/1/5 1/3/1 3/2/4 3/3/2");
  CHECK(said(notes_of(read_ratings, bare)) == has("The first row was taken as ratings"));
  CHECK(said(notes_of(read_ratings, bare)) == has("The first column was taken as ratings"));
  CHECK(ratings(",101,102\n7,5,\n9,,1\n") == "7/101/5 9/102/1");
  CHECK(ratings("user,1,2,3\n1,5,,\n2,,,1\n") == "1/1/5 2/3/1");
  CHECK(ratings(",0,1\n0,5,\n1,,1\n") == "0/0/5 1/1/1");
  CHECK(ratings("ann,1,2,3\nbob,5,,\n") == "ann/1/1 ann/2/2 ann/3/3 bob/1/5");
  CHECK(ratings("tea,jam,egg\n5,,\n,,1\n") == "1/tea/5 2/egg/1");

  const char* const counting = "1,2,3,4\n5,,,1\n";
  CHECK(said(ratings(counting)) == has("Give --my-header yes if they are labels"));
  CHECK(ratings(counting, with(&ReadOptions::header, true)) == "1/1/5 1/4/1");
  CHECK(said(ratings("1,5,,\n2,,,1\n3,,4,\n")) == has("Give --my-row-labels yes"));
}

TEST_CASE("items may run down") {
  CHECK(ratings("movie,ann,bob\nUp,5,\nIt,,2\n") == "ann/Up/5 bob/It/2");
  CHECK(ratings(",ann,bob\nUp,5,\nIt,,2\n", with(&ReadOptions::transpose, true)) == "ann/Up/5 bob/It/2");
  CHECK(said(notes_of(read_ratings, ",ann,bob\nUp,5,\nIt,,2\n")) == has("--my-transpose turns it round"));
}

TEST_CASE("stated options settle everything") {
  ReadOptions options;
  options.separator = Separator::comma;
  options.skip = 0;
  options.layout = Layout::grid;
  options.header = options.row_labels = false;
  options.zeros = Zeros::ratings;
  CHECK(ratings(",,\n1,2,3\n0,0,0\n", options) == "2/1/1 2/2/2 2/3/3 3/1/0 3/2/0 3/3/0");
  CHECK(ratings("4\n2\n", options) == "1/1/4 2/1/2");
  options.header = options.row_labels = true;
  CHECK(ratings("movie,age,total\nann,,\nbob,20,\nmean,,30\n", options) == "bob/age/20 mean/total/30");
}

TEST_CASE("marks for a missing value") {
  CHECK(ratings("user,a,b,c,d,e,f,g,h\nann,,NA,N/A,?,-,null,NaN,4\n") == "ann/h/4");
  CHECK(said(notes_of(read_ratings, "ann,tea,5\nann,jam,NA\nbob,jam,\n")) ==
        has("2 rows without a value, the first on line 2"));
  CHECK(ratings(list_of({5, 99}), with(&ReadOptions::missing, std::vector<std::string>{"99"})) == "u0/tea/5");
  CHECK(said(ratings("user,item,rating\nann,tea,NA\n")) == has("not one rating"));
}

TEST_CASE("zeros are unrated or ratings, and the reading is stated") {
  const char* const grid = "user,tea,jam\nann,0,5\nbob,3,1\n";
  CHECK(ratings(grid) == "ann/jam/5 bob/jam/1 bob/tea/3");
  CHECK(said(notes_of(read_ratings, grid)) == has("0 was taken as unrated (1 of 4 values)"));
  CHECK(ratings(grid, with(&ReadOptions::zeros, Zeros::ratings)) == "ann/jam/5 ann/tea/0 bob/jam/1 bob/tea/3");
  CHECK(ratings("user,tea,jam\nann,0,5\nbob,,1\n") == "ann/jam/5 ann/tea/0 bob/jam/1");
  CHECK(scale(list_of({0, 0, 0, 0, 0, 7, 10, 1}, 5)) == "1 10 1");
  CHECK(scale(list_of({0, 3, 5, 7, 7, 8, 10, 1}, 5)) == "0 10 1");
  CHECK(scale(list_of({0, 0, 0, 0, 1, 2, 3, 3, 4, 4, 4, 5, 5}, 5)) == "1 5 1");
  CHECK(scale(list_of({0, 0, 0, 1, 1, 2, 3, 4, 5}, 10)) == "0 5 1");
  CHECK(scale(list_of({0, 0, 0, 1}, 5)) == "0 1 1");
  CHECK(scale(list_of({0, 3, 10}), with(&ReadOptions::zeros, Zeros::missing)) == "3 10 1");
}

TEST_CASE("scales") {
  CHECK(scale(list_of({1, 3, 5})) == "1 5 1");
  CHECK(scale(list_of({0.5, 3, 5})) == "0.5 5 0.5");
  CHECK(scale(list_of({0.1, 0.2, 0.3, 0.7, 1})) == "0.1 1 0.1");
  CHECK(scale(list_of({-10, -2.37, 0, 9.01, 10})) == "-10 10 0");
  CHECK(scale(list_of({20, 40, 60, 80, 100})) == "20 100 20");
  CHECK(scale(list_of({4, 4})) == "4 4 0");
  CHECK(scale(list_of({2, 3}), with(&ReadOptions::scale, "-5..5")) == "-5 5 1");
  CHECK(said(ratings(list_of({2}), with(&ReadOptions::scale, "5..1"))) == has("such as 1..5"));
}

TEST_CASE("the last of a repeated pair wins") {
  const char* const text = "ann,tea,1\nbob,tea,2\nann,tea,3\nann,tea,5\n";
  CHECK(ratings(text) == "ann/tea/5 bob/tea/2");
  CHECK(said(notes_of(read_ratings, text)) == has("Found 2 repeats"));
  CHECK(likes("ann,tea,5\nann,tea,1\nbob,tea,4\n") == "bob/tea");
}

TEST_CASE("a stray value is refused with its place") {
  const std::string stray = list_of({1, 4, 55, 5});
  CHECK(said(ratings(stray)) == has("f.csv, line 3, column 3: Found '55', but the ratings run from 1 to 5"));
  CHECK(said(likes(stray)) == has("line 3, column 3: Found '55'"));
  CHECK(scale(stray, with(&ReadOptions::scale, "1..55")) == "1 55 1");
  CHECK(said(ratings("user,tea,jam\nann,1,55\nbob,3,5\n")) == has("line 2, column 3: Found '55'"));
  CHECK(said(ratings(list_of({1, 2, 3, 4, 5}, 40, "ann,jam,7\n"))) == has("line 1, column 3: Found '7'"));
  CHECK(said(ratings(list_of({-1, 6, -1, 9, 10}, 9))) == has("--my-missing=-1"));
  CHECK(said(ratings(list_of({1, 6}), with(&ReadOptions::scale, "1..5"))) == has("line 2, column 3: Found '6'"));
  CHECK(said(ratings("user,tea,jam\nann,5,great\nbob,4,\n")) == has("line 2, column 3: Found 'great'"));
  for (const char* word : {"inf", "five", "yes", "1e300", "4/5"}) {
    CHECK(said(ratings(format("ann,tea,4\nann,jam,{}\n", word))) ==
          has(format("line 2, column 3: Found '{}'", word).c_str()));
  }
}

TEST_CASE("a low rating is not a like") {
  CHECK(threshold(list_of({1, 2, 3, 4, 5}, 20)) == 4);
  CHECK(threshold(list_of({0.5, 3, 3.5, 5}, 20)) == 4);
  CHECK(threshold(list_of({4, 5}, 40)) == 4);
  CHECK(threshold(list_of({2, 4})) == 4);
  CHECK(threshold(list_of({1, 5, 7, 10}, 20)) == 8);
  CHECK(threshold(list_of({-10, -3, 4, 10}, 20)) == 5);
  CHECK(threshold(list_of({0.01, 0.337, 0.99}, 20)) == 0.75);
  CHECK(likes(list_of({1, 3, 5}), 3) == "u1/tea u2/tea");
  CHECK(said(likes(list_of({1, 3, 5}), 6)) == has("no value is 6 or more"));
  CHECK(likes("ann,tea,like\nbob,tea,dislike\n") == "ann/tea");
}

TEST_CASE("the row numbers of pandas and R do not make a list a grid, whatever its columns are called") {
  CHECK(likes(",person,artist\n0,4070,12\n1,4070,26\n2,311,12\n") == "311/12 4070/12 4070/26");
  CHECK(likes(",who,what\n7,ann,tea\n2,ann,jam\n9,bo,tea\n") == "ann/jam ann/tea bo/tea");
  CHECK(ratings("\"\",\"V1\",\"V2\",\"V3\"\n\"1\",160,234,5\n\"2\",246,201,4\n") == "160/234/5 246/201/4");
  CHECK(said(likes(",person,artist\n0,4070,12\n1,4070,\n2,311,12\n3,311,26\n")) == has("The item is blank"));
  CHECK(ratings(",Tea,Jam\n0,5,3\n1,2,4\n") == "0/Jam/3 0/Tea/5 1/Jam/4 1/Tea/2");
  CHECK(said(ratings(",Tea,Jam\n0,85,30\n1,20,45\n")) == has("list (user, item, rating) or a grid"));
}

TEST_CASE("a column of opinions is not taken for likes") {
  const std::string text = "user,item,opinion\nann,x,good\nbob,y,Bad\nann,y,okay\n";
  CHECK(said(likes(text)) == has("line 3, column 3: Found 'Bad'"));
  CHECK(likes(text, {}, with(&ReadOptions::columns, "user,item")) == "ann/x ann/y bob/y");
  CHECK(likes("user,title,review\nann,Bad,fine\n") == "ann/Bad");
}

TEST_CASE("pairs, counts and ticks are likes") {
  CHECK(likes("ann,tea\nbob,jam\nann,jam\n") == "ann/jam ann/tea bob/jam");
  CHECK(likes("user,artist,plays\nann,Abba,2\nann,Blur,\"1,200\"\nbob,Abba,0\n") == "ann/Abba ann/Blur");
  CHECK(likes(list_of({1, 12, 250, 3})) == "u0/tea u1/tea u2/tea u3/tea");
  CHECK_FALSE(threshold(list_of({1, 1, 1, 2, 5}, 10)));
  CHECK(likes(list_of({2, 5}), {}, with(&ReadOptions::values, ValueKind::counts)) == "u0/tea u1/tea");
  CHECK(likes("user,tea,jam\nann,x,\nbob,,x\n") == "ann/tea bob/jam");
  CHECK(likes("user,tea,jam\nann,1,0\nbob,0,1\n") == "ann/tea bob/jam");
  CHECK(said(likes("ann,x,web\nbob,y,app\nann,y,app\n")) == "ann/x ann/y bob/y");
}
