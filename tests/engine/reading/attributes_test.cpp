#include "reading/attributes.hpp"

#include "data/profiles.hpp"
#include "reading/attribute_types.hpp"
#include "tests/engine/reading/reading.hpp"

using namespace kindling;
using namespace kindling::reading;

namespace {

Attributes attributes(const Input& input, Notes& notes) { return read_attributes(input, notes); }

/// "age:number job:category[cook;vet]"
std::string schema_of(std::string_view text, const ReadOptions& options = {}) {
  return outcome([&] {
    Notes notes;
    std::string spelled;
    for (const Attribute& attribute : read_attributes(file(text, options), notes).schema) {
      spelled += format("{}{}:{}", spelled.empty() ? "" : " ", attribute.name, name_of(attribute.kind));
      for (const std::string& choice : attribute.choices)
        spelled += (&choice == attribute.choices.data() ? "[" : ";") + choice;
      if (!attribute.choices.empty()) spelled += "]";
    }
    return spelled;
  });
}

std::string choices_of(const std::vector<std::string>& values) {
  std::string text = "user\tv\n";
  for (std::size_t i = 0; i < values.size(); ++i) text += format("u{}\t{}\n", i, values[i]);
  return schema_of(text).substr(2);
}

std::string spelled(const Profile& profile, const AttributeSchema& schema) {
  std::vector<std::string> parts;
  for (const AttributeValue& value : profile) {
    const Attribute& attribute = schema[value.attribute];
    parts.push_back(attribute.name + "=" +
                    (value.choice < 0 ? format("{}", value.number) : attribute.choices[value.choice]));
  }
  return joined(parts);
}

constexpr std::string_view people =
    "user,age,job,genres,member\nann,24,cook,Folk|Jazz,yes\nbob,31, Cook "
    ",jazz,No\ncy,?,vet,Pop|Jazz,Y\ndee,52,cook,,no\n";

}  // namespace

TEST_CASE("attribute columns are typed, and spelling does not split a category") {
  CHECK(schema_of(people) == "age:number job:category[cook;vet] genres:list[Folk;Jazz;Pop] member:category[No;yes]");
  Notes notes;
  const Attributes read = read_attributes(file(people), notes);
  CHECK(spelled(read.profiles[1], read.schema) == "age=31 genres=Jazz job=cook member=No");
  CHECK(spelled(read.profiles[2], read.schema) == "genres=Jazz genres=Pop job=vet member=yes");
  CHECK((read.schema[0].low == 24 && read.schema[0].high == 52 && read.schema[0].whole));
  CHECK(notes.all().empty());

  CHECK(choices_of({"\xC3\x89lan", "\xC3\xA9lan"}) == "category[\xC3\x89lan]");
  CHECK(choices_of({"Folk, Jazz", "Jazz", "Pop, Folk"}) == "list[Folk;Jazz;Pop]");
  CHECK(choices_of({"Paris, France", "Lyon, France"}) == "category[Lyon, France;Paris, France]");
  CHECK(choices_of({"$50,000", "$72,500"}) == "number");
  CHECK(choices_of({"0", "1", "1", "2", "0", "3+"}) == "category[0;1;2;3+]");
  CHECK(schema_of("user,genre\nann,Pop\nann,Folk\nbob,Pop\nbob,Jazz\n") == "genre:list[Folk;Jazz;Pop]");
  CHECK(schema_of("user,g\nann,x\nbob,y\ncy,x\n") == "g:category[x;y]");
  CHECK(said(notes_of(attributes, "user,age\na,24\nb,old\nc,31\nd,50\n")) == has("'old' on line 3"));
}

TEST_CASE("choices come in the order that a form would give them") {
  CHECK(choices_of({"65+", "Prefer not to say", "18-24", "Under 18", "5-9"}) ==
        "category[5-9;Under 18;18-24;65+;Prefer not to say]");
  CHECK(choices_of({"$100,000+", "$0 - $24,999", "$25,000 - $99,999"}) ==
        "category[$0 - $24,999;$25,000 - $99,999;$100,000+]");
  CHECK(choices_of({"100k+", "50-100k", "<50k"}) == "category[<50k;50-100k;100k+]");
  CHECK(choices_of({"High", "Low", "Medium"}) == "category[Low;Medium;High]");
  CHECK(choices_of({"other", "vet", "Cook", "artist"}) == "category[artist;Cook;vet;other]");
}

TEST_CASE("codes are categories, and postcodes and free text are left out") {
  std::string text;
  for (int i = 0; i < 60; ++i) {
    text += format("{}|{}|{}|{}|{:05}|remark {}|{}\n", i + 1, 18 + i * 7 % 41, i % 2 == 0 ? "F" : "M", i % 3, i * 1511,
                   i, 500 + i);
  }
  CHECK(schema_of(text) == "column2:number column3:category[F;M] column4:category[0;1;2]");
  CHECK(said(notes_of(attributes, text)) == has("Left out the columns column5, column6, column7:"));
  const ReadOptions named = with(&ReadOptions::columns, "id,age,-,children");
  CHECK(schema_of(text, named) == "age:number children:number");
  CHECK(schema_of(text, with(&ReadOptions::types, "Children=category,age=unused", named)) ==
        "children:category[0;1;2]");
  CHECK(said(schema_of(text, with(&ReadOptions::types, "job=list", named))) == has("The columns are id, age"));
  CHECK(schema_of("id,name,occupation,zip\n1,Ann,7,02134\n2,Bob,12,02134\n") ==
        "occupation:category[7;12] zip:category[02134]");
}

TEST_CASE("the header and the ids of an attribute table are found") {
  CHECK(schema_of("ann,F,cook\nbob,M,vet\n") == "column2:category[F;M] column3:category[cook;vet]");
  CHECK(schema_of("wer,farbe\nann,rot\nbob,rot\n") == "farbe:category[rot]");
  CHECK(schema_of("age,user\n24,ann\n31,bob\nTotal,Total\n") == "age:number");
  CHECK(said(schema_of("age,gender\n24,F\n31,M\n")) == has("none of user ids"));
  CHECK(said(schema_of("user,name\n1,Ann\n2,Bob\n")) == has("No column can serve"));
  CHECK(said(schema_of("user,age,age\nann,1,2\n")) == has("Two columns are called 'age'"));
}

TEST_CASE("a new user's unknown value is an error when typed, and a note in a batch") {
  Notes notes;
  const AttributeSchema schema = read_attributes(file(people), notes).schema;
  const auto typed = [&](const NamedValues& values) {
    return outcome([&] { return spelled(parse_profile(values, schema), schema); });
  };
  CHECK(typed({{"Age", "40"}, {"job", " VET"}, {"genres", "pop, folk"}, {"genres", "Pop"}, {"member", "true"}}) ==
        "age=40 genres=Folk genres=Pop job=vet member=yes");
  CHECK(typed({{"job", ""}}).empty());
  CHECK(said(typed({{"job", "pilot"}})) == has("job has no value 'pilot'. Its values are: cook, vet."));
  CHECK(said(typed({{"height", "2"}})) == has("The model has age, job, genres, member."));
  CHECK(said(typed({{"age", "old"}})) == has("must be a number"));
  CHECK(said(typed({{"job", "vet"}, {"job", "cook"}})) == has("given twice"));

  const Attributes batch =
      read_attributes(file("Job,user,height\nvet,eve,2\npilot,fay,1\npilot,gus,1\n"), schema, notes);
  CHECK(spelled(batch.profiles[*batch.users.find("eve")], schema) == "job=vet");
  CHECK(batch.profiles[*batch.users.find("fay")].empty());
  CHECK(said(joined(notes.worded(as_flag))) ==
        has("2 unknown values in the column job, taken as missing, such as 'pilot' on line 3"));
  CHECK(said(joined(notes.worded(as_flag))) == has("does not use: height"));
  CHECK(spelled(read_attributes(file("age,job\n20,vet\n"), schema, notes).profiles[0], schema) == "age=20 job=vet");
  CHECK(spelled(read_attributes(file("eve,20,vet,Pop,\n"), schema, notes).profiles[0], schema) ==
        "age=20 genres=Pop job=vet");
  CHECK_THROWS_AS(read_attributes(file("user,height\neve,2\n"), schema, notes), DataError);
}
