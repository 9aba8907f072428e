#include "data/names.hpp"

#include <algorithm>
#include <array>

#include "data/cells.hpp"

namespace kindling {
namespace {

struct RoleWords {
  Role role;
  std::string_view sure;
  std::string_view likely;
};

constexpr std::array<RoleWords, 10> role_words{{
    {Role::user, "user uid",
     "customer cust member person people reader viewer respondent reviewer student client visitor account listener "
     "rater critic player participant subject shopper buyer profile who usuario cliente utilisateur nutzer benutzer "
     "kunde utente gebruiker"},
    {Role::item, "item iid isbn asin sku",
     "movie film book product artist song track album game business group cuisine restaurant anime show article "
     "video course recipe dish joke place hotel app pelicula producto libro produit livre artikel produkt buch"},
    {Role::rating, "rating", "score star overall grade vote rate preference liked like nota bewertung voto"},
    {Role::count, "count playcount", "play weight click view quantity qty purchase listen visit frequency freq"},
    {Role::tag, "tag", "keyword hashtag"},
    {Role::partner, "friend", "followee neighbour neighbor contact trustee"},
    {Role::title, "title", "name tagvalue"},
    {Role::label, "class label", "category species"},
    {Role::id, "id", "index idx row no nr unnamed0"},
    {Role::time, "timestamp", "time date datetime ts day month year created createdat"},
}};

NamedRole role_of_word(std::string_view word) {
  const auto matches = [&](std::string_view words) {
    return is_among(word, words) ||
           (word.size() > 3 && word.back() == 's' && is_among(word.substr(0, word.size() - 1), words));
  };
  for (const RoleWords& entry : role_words) {
    if (matches(entry.sure)) return {entry.role, 3};
    if (matches(entry.likely)) return {entry.role, 2};
  }
  return {};
}

}  // namespace

std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words(1);
  bool after_lower = false;
  for (const char letter : name) {
    const bool upper = letter >= 'A' && letter <= 'Z';
    const bool lower = letter >= 'a' && letter <= 'z';
    const bool kept = upper || lower || is_digit(letter) || static_cast<unsigned char>(letter) >= 0x80;
    if ((!kept || (upper && after_lower)) && !words.back().empty()) words.emplace_back();
    if (kept) words.back() += letter;
    after_lower = lower;
  }
  if (words.back().empty()) words.pop_back();
  for (std::string& word : words) word = folded(word);
  return words;
}

std::string name_key(std::string_view name) {
  std::string key;
  for (const std::string& word : words_of(name)) key += word;
  return key;
}

bool has_word(std::string_view name, std::string_view words) {
  return std::ranges::any_of(words_of(name), [&](const std::string& word) { return is_among(word, words); });
}

bool is_attribute_name(std::string_view name) {
  return name.size() < 16 &&
         is_among(name_key(name),
                  "age gender sex occupation job income education zip zipcode postcode city country region email");
}

bool is_summary_name(std::string_view name) {
  return name.size() >= 3 && name.size() < 13 && !is_digit(name.back()) &&
         is_among(name_key(name), "total totals grandtotal sum average avg mean");
}

NamedRole role_of(std::string_view name) {
  if (name == "-") return {Role::unused, 3};
  if (name.size() > 40) return {};
  const std::string key = name_key(name);
  if (const NamedRole whole = role_of_word(key); whole.role != Role::unknown) return whole;
  for (const std::string_view ending : {"id", "idx", "index", "no", "number", "key", "code", "name", "title"}) {
    if (!key.ends_with(ending)) continue;
    const NamedRole stem = role_of_word(std::string_view(key).substr(0, key.size() - ending.size()));
    if (stem.role == Role::unknown) continue;
    if (ending != "name" && ending != "title") return {stem.role, stem.strength + 1};
    return {stem.role == Role::item ? Role::title : stem.role, stem.role == Role::item ? 3 : 1};
  }
  // "Book-Rating", "Rating (1-5)" and "play_count"
  if (has_word(name, "date time timestamp")) return {Role::time, 1};
  if (has_word(name, "count plays")) return {Role::count, 1};
  if (has_word(name, "rating stars score")) return {Role::rating, 1};
  return {};
}

}  // namespace kindling
