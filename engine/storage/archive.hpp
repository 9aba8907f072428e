#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/sparse.hpp"
#include "kindling/id_map.hpp"
#include "kindling/json.hpp"
#include "kindling/matrix.hpp"

namespace kindling {

/// The contents of a model file: small values as JSON, and named arrays. docs/model-files.md has the layout.
///
/// Each getter takes the shape that the caller counts on and rejects the file if it differs, if an index
/// is out of bounds or if a number is not finite. A model that loads is therefore safe to query.
class Archive {
 public:
  static constexpr int version = 3;
  static constexpr Index any = -1;

  Json fields = Json::object();
  int file_version = version;

  void put(const std::string& name, const Rows& matrix);
  void put(const std::string& name, const Floats& vector);
  void put(const std::string& name, const Sparse& matrix);
  void put(const std::string& name, std::span<const int> indices);
  void put(const std::string& name, std::span<const std::string> texts);
  void put(const std::string& name, const IdMap& ids) { put(name, ids.ids()); }

  bool has(const std::string& name) const { return arrays_.contains(name); }
  Rows rows(const std::string& name, Index rows, Index columns) const;
  Floats floats(const std::string& name, Index size) const;
  Sparse sparse(const std::string& name, Index rows, Index columns) const;
  /// Each from 0 to `bound` - 1.
  std::vector<int> indices(const std::string& name, Index size, Index bound) const;
  std::vector<std::string> texts(const std::string& name, Index size) const;
  IdMap ids(const std::string& name) const;

  void require(bool holds, std::string_view otherwise) const;
  [[noreturn]] void reject(std::string_view reason) const;

  std::string to_bytes() const;
  /// The archive borrows `bytes`.
  static Archive from_bytes(const std::string& file_name, std::string_view bytes);

 private:
  struct Array {
    std::string type;
    Index rows = 0;
    Index columns = 0;
    std::string owned{};
    std::string_view borrowed{};

    std::string_view bytes() const { return owned.empty() ? borrowed : owned; }
  };

  template <class Value>
  void put_array(const std::string& name, const Value* values, Index rows, Index columns);
  template <class Value>
  const Array& find(const std::string& name, Index rows, Index columns) const;

  std::string file_name_;
  std::map<std::string, Array> arrays_;
};

/// Whether `bytes` start as a model file does.
bool is_model_file(std::string_view bytes);

}  // namespace kindling
