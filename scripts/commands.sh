# shellcheck shell=bash
# The commands of ./run.

# shellcheck source=scripts/toolchain.sh
source "$(dirname "${BASH_SOURCE[0]}")/toolchain.sh"

cores=$(getconf _NPROCESSORS_ONLN)
caller_folder=$PWD

# What the toolchain cache cannot hold, by their names in Debian.
source_packages=(git xz-utils)
native_packages=("${source_packages[@]}" g++ libsdl2-dev)
sanitize_packages=(clang libclang-rt-dev)
browser_packages=(chromium firefox-esr xvfb xauth xdotool libgl1-mesa-dri)

configure() {
  local preset=$1 cmake=(cmake)
  case $preset in
    wasm) use_system_packages "${source_packages[@]}" ;;
    sanitize) use_system_packages "${source_packages[@]}" "${sanitize_packages[@]}" ;;
    *) use_system_packages "${native_packages[@]}" ;;
  esac
  use_tools
  use_libraries
  cmake_hints+=("-DKINDLING_FILM_SAMPLE=${KINDLING_FILM_SAMPLE:-ON}")
  if [ "$preset" = wasm ]; then
    use_emscripten
    cmake=(emcmake cmake)
  fi
  # The libraries and the compiler change with the pins, and a build folder must follow them.
  local hints="${cmake_hints[*]}"
  [ "$preset" != wasm ] || hints+=" $EM_CACHE"
  if [ "$(cat "build/$preset/hints" 2>/dev/null)" != "$hints" ]; then
    "${cmake[@]}" --preset "$preset" --fresh -Wno-unused-cli --log-level=WARNING "${cmake_hints[@]}" >&2
    echo "$hints" >"build/$preset/hints"
  fi
}

command_make() {
  configure "${1:?Name a preset: native, incremental, portable, wasm or sanitize}"
  cmake --build --preset "$1" --parallel "$cores" ${2:+--target "${@:2}"}
}

command_with() {
  use_linters
  use_tools
  "$@"
}

build_web() {
  command_make wasm kindling-web
  use_node_packages
  npm run --loglevel=error build
}

command_demo() {
  build_web
  exec npm run --loglevel=error serve -- "$@"
}

command_desktop() {
  command_make native kindling-desktop
  cd "$caller_folder" && exec "$root/build/native/bin/kindling-desktop" "$@"
}

command_build() {
  command_make native kindling kindling-desktop
  mkdir -p dist/bin
  install build/native/bin/{kindling,kindling-desktop} dist/bin
  build_web
}

command_package() {
  command_make portable
  rm -f {build/portable/package,dist}/kindling-*.tar.gz
  cpack --config build/portable/CPackConfig.cmake -B build/portable/package
  mkdir -p dist
  cp build/portable/package/*.tar.gz dist
}

command_test() {
  local preset
  use_system_packages "${native_packages[@]}" "${sanitize_packages[@]}" "${browser_packages[@]}"
  command_build
  command_package
  for preset in native wasm sanitize; do
    say "Engine tests: $preset"
    command_make "$preset"
    ctest --test-dir "build/$preset" --parallel "$cores" --output-on-failure --no-tests=error
  done
  say "Command-line, package and desktop tests"
  node --test --test-concurrency=1 tests/{cli,package,desktop}/*.test.mjs
  say "Browser and JavaScript tests"
  npm test
}

command_bench() {
  if [[ " $* " == *" --compare "* ]]; then
    conda_group peers
    export KINDLING_PEERS=$prefix
  fi
  {
    command_make native kindling kindling-bench kindling-measure
    command_make portable kindling
    build_web
  } >&2
  # These would hold the peers' OpenBLAS to an older processor's kernels.
  unset OPENBLAS_CORETYPE OPENBLAS_L2_SIZE
  cd "$caller_folder" && node "$root/tests/bench/main.mjs" "$@"
}

# tidy PRESET PATTERN [ARGUMENT...] checks those of the preset's compiled files that match, which are mostly groups.
tidy() {
  configure "$1"
  sed -n 's/^ *"file": "\(.*\)",$/\1/p' "build/$1/compile_commands.json" | grep -E "$2" | grep -vE 'imgui|/assets.cpp' |
    tr '\n' '\0' | xargs -0 -n 1 -P "$cores" clang-tidy --quiet --config-file=.clang-tidy -p "build/$1" "${@:3}"
}

sources() { git ls-files --cached --others --exclude-standard "$@"; }

check_include_order() {
  local layers later
  mapfile -t layers < <(sed -n 's/^kindling_module(\([a-z]*\) .*/\1/p' engine/CMakeLists.txt)
  layers=(include "${layers[@]}" ui native web)
  while [ "${#layers[@]}" -gt 1 ]; do
    later=$(tr ' ' '|' <<<"${layers[*]:1}")
    if git grep -nE "#include \"($later)/" -- "engine/${layers[0]}" "${layers[0]}"; then
      fail "${layers[0]} may not include from $later"
    fi
    layers=("${layers[@]:1}")
  done
}

check_imgui_internals() {
  if git grep --untracked -n imgui_internal -- '*.cpp' '*.hpp' ':!ui/kit/internals.cpp'; then
    fail "Only ui/kit/internals.cpp may include ImGui's internals"
  fi
}

check_engine_spells_no_flag() {
  if git grep -nE '^[^/]*"[^"]*--[a-z]' -- 'engine/*pp'; then
    fail "the engine names an option with mention(), which each interface spells in its own way"
  fi
}

command_lint() {
  use_linters
  use_tools
  use_node_packages
  local mode=(--dry-run --Werror)
  [ "${1:-}" != --fix ] || mode=(-i)
  say "clang-format"
  sources -z '*.cpp' '*.hpp' | xargs -0 clang-format "${mode[@]}"
  say "Include order"
  check_include_order
  check_imgui_internals
  check_engine_spells_no_flag
  say "ShellCheck"
  sources -z run .ci/run '*.sh' | xargs -0 shellcheck --external-sources
  say "ESLint and tsc"
  npm run --loglevel=error lint
  say "clang-tidy"
  tidy native .
  tidy sanitize /fuzz/
  use_emscripten
  tidy wasm '/web/(bindings|CMakeFiles)/' --extra-arg=--target=wasm32-unknown-emscripten \
    "--extra-arg=--sysroot=$EM_CACHE/sysroot" "--extra-arg=-isystem$EM_CACHE/sysroot/include/compat"
}

command_samples() {
  conda_group samples
  export PATH=$prefix/bin:$PATH
  local script
  for script in scripts/samples/*.py; do python "$script" assets/samples; done
}
