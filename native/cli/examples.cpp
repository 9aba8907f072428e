#include "native/cli/examples.hpp"

#include <initializer_list>
#include <string_view>

namespace kindling {

std::string example_of(const std::string& task) {
  for (const std::string_view example : {
           "classify digits.kindling --features samples/digits/pixels.csv --format csv",
           "codebook filled.kindling -o films.codebook",
           "describe cuisines.kindling",
           "evaluate coldstart --interactions samples/cuisines/ratings.csv --attributes samples/cuisines/people.csv "
           "--splits 3",
           "evaluate factors --ratings samples/cuisines/ratings.csv",
           "evaluate transfer --source samples/shared-pattern/source.csv --target samples/shared-pattern/target.csv",
           "evaluate zeroshot --features samples/digits/pixels.csv --labels samples/digits/labels.csv --classes "
           "samples/digits/segments.csv",
           "fit coldstart --interactions samples/cuisines/ratings.csv --attributes samples/cuisines/people.csv -o "
           "cuisines.kindling",
           "fit factors --ratings samples/cuisines/ratings.csv --method mmmf -o factors.kindling",
           "fit transfer --source samples/films/ratings.csv --target samples/cuisines/ratings.csv -o filled.kindling",
           "fit zeroshot --features samples/digits/pixels.csv --labels samples/digits/labels.csv --classes "
           "samples/digits/segments.csv --unseen 3 --unseen 4 --unseen 6 -o digits.kindling",
           "inspect samples/cuisines/people.csv",
           "matrices filled.kindling --format json",
           "predict filled.kindling --user p1 --explain",
           "profile cuisines.kindling --liked Thailand --liked India",
           "recommend cuisines.kindling --set age=18-29 --set gender=Female --top 5 --explain",
       }) {
    if (example.starts_with(task + " ")) return "kindling " + std::string(example);
  }
  return {};
}

}  // namespace kindling
