# Script mode: writes OUTPUT, a source file that holds the FILES (separated by |) under the folder BASE.
string(REPLACE "|" ";" FILES "${FILES}")
set(entries "")
foreach(path IN LISTS FILES)
  file(READ ${BASE}/${path} hex HEX)
  file(SIZE ${BASE}/${path} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "      {\"${path}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"native/assets.hpp\"

const std::map<std::string_view, std::string_view>& kindling::built_in_assets() {
  static const std::map<std::string_view, std::string_view> assets{
${entries}  };
  return assets;
}
")
