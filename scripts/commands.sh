# shellcheck shell=bash
# The commands of ./run.

# shellcheck source=scripts/toolchain.sh
source "$(dirname "${BASH_SOURCE[0]}")/toolchain.sh"

command_make() {
  local preset=${1:?Name a preset: native, portable, wasm or sanitize} configure=(cmake)
  use_tools
  use_libraries
  if [ "$preset" = wasm ]; then
    use_emscripten
    configure=(emcmake cmake)
    cmake_hints+=("-DKINDLING_EMSCRIPTEN_CACHE=$EM_CACHE")
  else
    require "${CXX:-c++}" "On Debian or Ubuntu: sudo apt install g++"
  fi
  # The hints change with the pins, and a build folder must follow them.
  if [ "$(cat "build/$preset/hints" 2>/dev/null)" != "${cmake_hints[*]}" ]; then
    "${configure[@]}" --preset "$preset" --fresh --no-warn-unused-cli --log-level=WARNING "${cmake_hints[@]}" >&2
    echo "${cmake_hints[*]}" >"build/$preset/hints"
  fi
  cmake --build --preset "$preset" --parallel "$(getconf _NPROCESSORS_ONLN)" ${2:+--target "${@:2}"}
}

command_with() {
  conda_group lint
  export PATH=$prefix/bin:$PATH
  use_tools
  "$@"
}

command_samples() {
  conda_group samples
  export PATH=$prefix/bin:$PATH
  local script
  for script in scripts/samples/*.py; do python "$script" assets/samples; done
}
