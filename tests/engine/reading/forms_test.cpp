// However a table is written down, it is the same data.

#include "core/random.hpp"
#include "reading/read_limits.hpp"
#include "tests/engine/reading/reading.hpp"

using namespace kindling;
using namespace kindling::reading;

namespace {

using Cells = std::vector<std::vector<std::string>>;

struct Form {
  std::string separator;
  std::string line_end;
  bool decimal_comma, quote_all, trailing, title, blank_rows, byte_order_mark, padded;

  explicit Form(Random& random) {
    const auto coin = [&] { return random.below(3) == 0; };
    separator = std::vector<std::string>{",", ";", "\t", "|", "::", "   "}[random.below(6)];
    line_end = std::vector<std::string>{"\n", "\r\n", "\r"}[random.below(3)];
    for (bool* flag : {&decimal_comma, &quote_all, &trailing, &title, &blank_rows, &byte_order_mark, &padded})
      *flag = coin();
  }

  std::string cell(std::string text) const {
    if (text.empty() && separator == "   ") return "NA";
    if (decimal_comma && text.ends_with(".5")) text[text.size() - 2] = ',';
    const bool needs_quotes = text.find_first_of(separator + "\"") != std::string::npos;
    if (!quote_all && !needs_quotes) return text;
    std::string quoted = "\"";
    for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
  }

  std::string write(const Cells& rows) const {
    std::string text = byte_order_mark ? "\xEF\xBB\xBF" : "";
    if (title) text += "Survey" + line_end + line_end;
    for (const auto& row : rows) {
      for (const std::string& entry : row)
        text += (&entry == row.data() ? "" : separator + (padded ? " " : "")) + cell(entry);
      text += (trailing ? separator : "") + line_end + (blank_rows ? line_end : "");
    }
    return text;
  }
};

/// Random ratings between awkward ids, as a list and as a grid both ways round.
struct Written {
  Cells list;
  Cells grid{{"user"}};
  Cells turned{{"item"}};
  std::string expected;

  explicit Written(Random& random) {
    std::vector<std::string> users{"007",          "7",      "1e5", "Ann Lee", "12345678901234567890",
                                   "\xE6\x9D\x8E", "O'Neil", "bo"};
    std::vector<std::string> items{"038550120X", "Good, Bad", "The \"Up\"", "Am\xC3\xA9lie",
                                   "=A1",        "<b>%s##",   "Tea",        "Jam"};
    random.shuffle(users);
    random.shuffle(items);
    users.resize(3 + random.below(6));
    items.resize(3 + random.below(6));
    std::vector<std::string> parts;
    for (const std::string& item : items) {
      grid[0].push_back(item);
      turned.push_back({item});
    }
    for (const std::string& user : users) {
      grid.push_back({user});
      turned[0].push_back(user);
      for (std::size_t item = 0; item < items.size(); ++item) {
        const std::string value = item > 0 && random.below(3) == 0 ? "" : format("{}", (1 + random.below(10)) / 2.0);
        grid.back().push_back(value);
        turned[item + 1].push_back(value);
        if (value.empty()) continue;
        list.push_back({user, items[item], value});
        parts.push_back(format("{}/{}/{}", user, items[item], value));
      }
    }
    random.shuffle(list);
    expected = joined(parts);
  }
};

}  // namespace

TEST_CASE("a table written in any supported form reads back the same") {
  for (int seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const Written written(random);
    Cells named = written.list;
    named.insert(named.begin(), {"UserID", "movie_id", "Rating"});
    const auto order = random.permutation(3);
    for (auto& row : named) row = {row[order[0]], row[order[1]], row[order[2]]};
    for (const Cells& rows : {written.list, named, written.grid, written.turned}) {
      const std::string text = Form(random).write(rows);
      INFO(text);
      CHECK(ratings(text) == written.expected);
    }
  }
}

TEST_CASE("what stands around a table is not data") {
  for (const char* text : {
           "Ratings, March\n\nuser,item,rating\nann,tea,5\nbob,jam,3\n",
           "My ratings,,\n,,\nuser,item,rating\nann,tea,5\n,,\nbob,jam,3\n,,\n",
           "sep=;\nuser;item;rating\nann;tea;5\nbob;jam;3",
           "# exported today\nann\ttea\t5\nbob\tjam\t3\n",
           "Details,,Values\nuser,item,rating\nann,tea,5\nbob,jam,3\n",
           ",,user,item,rating\n,,ann,tea,5\n,,bob,jam,3\n",
           "```csv\nuser,item,rating\nann,tea,5\nbob,jam,3\n```\n",
           "| user | item | rating |\n|---|---|--:|\n| ann | tea | 5 |\n| bob | jam | 3 |\n",
           "user,item,rating\nann,tea,5\nuser,item,rating\nbob,jam,3\n",
           ",user,item,rating\n0,ann,tea,5\n1,bob,jam,3\n",
           "\"user\" \"item\" \"rating\"\n\"1\" \"ann\" \"tea\" 5\n\"2\" \"bob\" \"jam\" 3\n",
           "user,tea,jam,Total\nann,5,,5\nbob,,3,3\nAverage,5,3,4\n",
           "Timestamp,Name,tea,jam,Remarks\n2024-01-01 10:00,ann,5,,fine\n2024-01-02 11:00,bob,,3,late\n",
           "user,age,tea,jam\nann,24,5,\nbob,31,,3\n",
           "jam,tea,user\n,5,ann\n3,,bob\n",
           "tea\tjam\nann\t5\t\nbob\t\t3\n",
       }) {
    INFO(text);
    CHECK(ratings(text) == "ann/tea/5 bob/jam/3");
  }
  CHECK(said(notes_of(read_ratings, "Survey\nann,tea,5\n")) == has("'Survey' above it was skipped as a title"));
  CHECK(ratings("a,b,1\nann,tea,5\n", with(&ReadOptions::skip, 1)) == "ann/tea/5");
}

TEST_CASE("published formats read as they are") {
  CHECK(ratings("12\t340\t3\t881250000\n7\t25\t1\t891717000\n") == "12/340/3 7/25/1");
  CHECK(ratings("1::1::5::0\n1::2::3::0\n") == "1/1/5 1/2/3");
  CHECK(ratings("\"User-ID\";\"ISBN\";\"Book-Rating\"\n\"8\";\"\\\"01X\\\"\";\"7\"\n") == "8/\"01X\"/7");
  CHECK(ratings("5,ann,tea\n", with(&ReadOptions::columns, "rating,user,item")) == "ann/tea/5");
  CHECK(ratings("9,ann,tea,4\n", with(&ReadOptions::columns, "-,user,item,rating")) == "ann/tea/4");
  CHECK(said(ratings("ann,tea,4\n", with(&ReadOptions::columns, "a,b,c,d"))) == has("--my-columns names 4 columns"));
}

TEST_CASE("Matrix Market") {
  const std::string sparse = "%%MatrixMarket matrix coordinate real general\n% note\n3 4 2\n1 4 2.5\n3 1 5\n";
  CHECK(ratings(sparse) == "1/4/2.5 3/1/5");
  CHECK(ratings(sparse, with(&ReadOptions::transpose, true)) == "1/3/5 4/1/2.5");
  CHECK(ratings("%%MatrixMarket matrix array integer general\n2 2\n1\n2\n0\n4\n") == "1/1/1 2/1/2 2/2/4");
  CHECK(ratings("%%MatrixMarket matrix coordinate integer symmetric\n2 2 1\n2 1 3\n") == "1/2/3 2/1/3");
  CHECK(said(ratings(sparse.substr(0, sparse.size() - 6))) == has("promises 2 entries, but there are 1"));
  CHECK(said(ratings(sparse + "4 1 1\n")) == has("line 6, column 1: Found '4'"));
  CHECK(said(ratings("%%MatrixMarket matrix coordinate pattern general\n2 2 1\n1 2\n")) == has("no ratings"));
}

TEST_CASE("ids are text, kept exactly") {
  CHECK(ratings("007,1e5,5\n7,100000,3\n7.0,01X,1\n") == "007/1e5/5 7.0/01X/1 7/100000/3");
  CHECK(ratings("user,item,rating\nNA,null,5\nAnn,?,3\nann,-,1\n") == "Ann/?/3 NA/null/5 ann/-/1");
  CHECK(ratings("user,item,rating\n\"'=A1\",\"'@b\",5\n'tis,'-1,3\n") == "'tis/'-1/3 =A1/@b/5");

  IdMap ids;
  for (int round = 0; round < 2; ++round) {
    for (int i = 0; i < 3000; ++i) {
      const std::string number = std::to_string(i / 3);
      REQUIRE(ids.add(i % 3 == 0 ? number : (i % 3 == 1 ? "0" : "a long prefix ") + number) == i);
    }
  }
  CHECK(ids.find("0999") == 2998);
  CHECK_FALSE(ids.find("1000"));
}

TEST_CASE("a file that is not UTF-8 text is refused with the way out") {
  const std::string latin = "user,item,rating\nann,tea,5\nann,Am\xE9lie,4\n";
  CHECK(said(ratings(latin)) == has("f.csv, line 3: The byte 0xE9"));
  CHECK(said(ratings(latin)) == has("--my-encoding windows-1252 (or latin1"));
  CHECK(ratings(latin, with(&ReadOptions::encoding, "latin1")) == "ann/Am\xC3\xA9lie/4 ann/tea/5");
  const std::string wide(
      "\xFF\xFE"
      "a\0\t\0b\0\t\0"
      "5\0",
      12);
  CHECK(ratings(wide, with(&ReadOptions::encoding, "utf-16")) == "a/b/5");
  CHECK(said(ratings(latin, with(&ReadOptions::encoding, "runes"))) == has("no known encoding"));
  CHECK(said(ratings("PK\x03\x04 sheet")) == has("Save the sheet as CSV, or paste its cells"));
  CHECK(said(ratings(" \n\n")) == has("no data"));
  CHECK(said(ratings("user,item,rating\n")) == has("a header but no data"));
}

TEST_CASE("a broken row is refused with its place") {
  CHECK(said(ratings("user,item,rating\nann,tea,4,5\n")) == has("line 2, column 4: '5' lies beyond"));
  CHECK(said(ratings("ann,tea,4,5\nbob,tea,3,5\n")) == has("line 1, column 3: '4,5' may be one number"));
  CHECK(said(ratings("user,item,rating\nann,\"tea,4\nbob,jam,3\n")) == has("line 2, column 2: The quote"));
  CHECK(said(ratings("user,item,rating\nann,\"tea,4\nbob,jam\",3\n")) == has("line 2, column 2: The quote"));
  CHECK(said(ratings("user,item,rating\n\"a\nb\",tea,4\nbob,,3\n")) == has("line 4, column 2: The item is blank"));
  CHECK(said(ratings("user tea jam egg\nann 1 2 3\nbob 1 2\n")) == has("line 3, column 4: This row is short"));
}

TEST_CASE("a separator that could group thousands is asked about") {
  const char* const text = "user\titem\trating\nann\ttea\t4,125\n";
  CHECK(said(ratings(text)) == has("line 2, column 3: '4,125' could be 4125 or 4.125"));
  CHECK(ratings(text, with(&ReadOptions::decimal, DecimalMark::comma)) == "ann/tea/4.125");
  CHECK(ratings(text, with(&ReadOptions::decimal, DecimalMark::point)) == "ann/tea/4125");
  CHECK(ratings("ann;tea;4,125\nbob;tea;3,5\n") == "ann/tea/4.125 bob/tea/3.5");
  CHECK(said(ratings("ann;tea;4.125\n")) == has("--my-decimal"));
}

TEST_CASE("past a limit comes a refusal") {
  const std::string cell(read_limits.cell_bytes + 1, 'a');
  const std::string row(read_limits.columns, ',');
  const ReadOptions commas = with(&ReadOptions::separator, Separator::comma);
  CHECK(said(ratings("user,item,rating\nann," + cell + ",5\n", commas)) ==
        has("line 2, column 2: There are more than"));
  CHECK(said(ratings("a" + row + "\n", commas)) == has("columns, which is the limit here"));
  CHECK(said(ratings("%%MatrixMarket matrix array real general\n9000000 9000000\n1\n")) == has("there are 1."));
}
