# shellcheck shell=bash
# Sourced by every script here. Moves to the project's root; builds go to build/<name>.
set -euo pipefail
shopt -s inherit_errexit 2>/dev/null || true # macOS has Bash 3

if [ -n "${BP_DATA_DIR:-}" ]; then
    BP_DATA_DIR=$(cd "$BP_DATA_DIR" && pwd)
fi
cd "$(dirname "${BASH_SOURCE[0]}")/.."

cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}
export CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$CMAKE_BUILD_PARALLEL_LEVEL}

fail() {
    echo "error: $*" >&2
    exit 1
}

# Ends a check that cannot be made on this machine. .ci/run lists it as skipped.
skip() {
    echo "skipped: $*" >&2
    exit 77
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        printf '%s\n' "$output" >&2
        fail "this failed: $*"
    }
}

# configure PRESET [CMAKE OPTION...]
configure() { quietly cmake --preset "$@"; }

# build PRESET [TARGET...]
build() {
    local preset=$1
    shift
    configure "$preset"
    quietly cmake --build "build/$preset" --target "${@:-all}"
}

# build_tested TARGET...: in the folder of .ci/test, whose library several checks share.
build_tested() {
    mkdir -p build
    (
        flock 9
        [ -e build/test/CTestTestfile.cmake ] || quietly cmake -S . -B build/test -DBP_BUILD_TESTS=ON
        quietly cmake --build build/test --target "$@"
    ) 9>build/test.lock
}

# run_tests NAME [CTEST OPTION...]
run_tests() { ctest --test-dir "build/$1" --output-on-failure --no-tests=error "${@:2}"; }

# Sets $scratch to a new folder outside the tree, which goes when the script ends.
make_scratch() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
}

# The project's files that match the patterns, committed or not.
project_files() {
    git ls-files --cached --others --exclude-standard -- "$@" | while read -r file; do
        if [ -e "$file" ]; then echo "$file"; fi
    done
}

# copy_project DESTINATION
copy_project() {
    mkdir -p "$1"
    project_files . | tar -cf - -T - | tar -xf - -C "$1"
}

public_functions() { cat include/bp/*.h | tr '\n' ' ' | grep -oP 'BP_CALL\s+\Kbp_\w+(?=\()' | sort; }

# Fails unless the names on standard input are exactly the functions that the headers declare.
expect_public_functions() {
    local names
    names=$(sort)
    diff <(public_functions) <(echo "$names") || fail "$1 (>) differ from the headers' functions (<)"
}

# Clang 14's sanitizers crash at random on kernels that randomise 32 bits of each address, so ask for none.
with_fixed_addresses() {
    if setarch -R true 2>/dev/null; then setarch -R "$@"; else "$@"; fi
}
