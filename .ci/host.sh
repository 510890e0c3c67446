# The steps that run on this machine's own CPU.

libblit=target/c
recorder=target/c/record
strict_c=(-Wall -Wextra -Werror -pedantic)

exits_with() {
  local wanted=$1 status=0
  shift
  "$@" || status=$?
  [ $status = "$wanted" ] || { echo "Exit status $status, not $wanted, from: $*" >&2; return 1; }
}

lints() {
  cargo fmt --all --check
  for folder in .ci/no-std-user fuzz crates/blit-c runners/{cycles,firmware,web}; do cargo fmt --manifest-path $folder/Cargo.toml --check; done
  cargo clippy --locked --workspace --all-targets --all-features -- -D warnings
  # Naming a libFuzzer spares its build, and clippy links nothing.
  export CUSTOM_LIBFUZZER_PATH=$PWD/target/libunused.a
  for folder in .ci/no-std-user fuzz crates/blit-c; do cargo clippy --locked --manifest-path $folder/Cargo.toml --target-dir target -- -D warnings; done
  cargo clippy --locked --manifest-path crates/blit-c/Cargo.toml --target-dir target --features record -- -D warnings
  RUSTDOCFLAGS='-D warnings' cargo doc --locked --no-deps --all-features -p blit-kernels -p blit-harness
  "$tools/actionlint/bin/actionlint" .github/workflows/*.yml
}

tests() {
  export LD_LIBRARY_PATH=$tools/peers/lib
  cargo test --locked
  cargo test --locked --doc --manifest-path .ci/no-std-user/Cargo.toml --target-dir target
  cargo test --locked --test adapters -- --ignored
  cargo test --locked -p blit-kernels --all-features --test api integrations
  cargo build --locked -p blit-kernels --all-features --examples
  # An intrinsic that is a function of its own was not inlined into its loop, which makes that some 60 times as slow.
  nm -C target/debug/deps/libblit_jobs_*.rlib > target/ci/symbols 2> /dev/null
  grep -c vector_rows target/ci/symbols
  exits_with 1 grep 'core_arch::x86::avx' target/ci/symbols
  $blitbench list | grep 'This CPU runs'
  for example in own_kernel own_simd; do target/debug/examples/$example > /dev/null; done
  for example in scene photo panel handheld; do target/debug/examples/$example target/ci/$example.png; done
}

figures() { scripts/figures --check; }

# x86-64 without AVX2, and without AVX-512.
older_x86() {
  for cpu in Nehalem Haswell; do
    qemu-x86_64 -cpu $cpu $blitbench list 2> /dev/null | grep 'This CPU runs' | tee target/ci/backends
    grep -q "The default is $([ $cpu = Nehalem ] && echo portable || echo avx2)" target/ci/backends
  done
  qemu-x86_64 -cpu Nehalem $blitbench check '/(rgb565|rgb888|xrgb8888)/(autovec|portable|default)' --quick --seed 1
  qemu-x86_64 -cpu Haswell $blitbench check '/(rgb565|xrgb8888)/(avx2|autovec|default)$' --quick --seed 1 2> /dev/null | tail -n 1
}

# These jobs use every method of the backend between them.
avx512_sample='^[^/]+/(rgb565|xrgb8888)/avx512$|^(lerp|mask|convert)/rgb888/avx512|^(over|over-premul|mask)/argb8888(-premul)?/avx512/layered$'
avx512_sample+='|^packed/rgb555/avx512$|^copy/index8/avx512|^convert/rgb565/avx512/from-index8'

on_bochs() { .ci/bochs $blitbench "blitbench list | grep 'The default is avx512' && blitbench check $*" | grep -v '^ok '; }

has_avx512() { $blitbench list | grep 'This CPU runs.*avx512'; }

# Where the CPU has it, the tests have checked all of it.
avx512() {
  if has_avx512; then return; fi
  avx512_on_bochs
  echo 'NOT RUN, for its time: the full check of AVX-512 on the main formats. It is `.ci/run avx512_in_full`.'
}

avx512_on_bochs() { on_bochs "'$avx512_sample' --quick --seed 1"; }

# Bochs takes over an hour for what the CPU does in a minute.
avx512_in_full() {
  local cases='/(rgb565|xrgb8888)/avx512(/|$)'
  if has_avx512; then $blitbench check "$cases" --seed 1 | grep -v '^ok '; else on_bochs "'$cases' --seed 1"; fi
}

lvgl_versions() {
  for version in 9.2.2 9.3.0 9.4.0 9.5.5 9.6.0; do
    make -s -C lvgl compare VERSION=$version OUT="$PWD/target/lvgl-$version" LIBBLIT="$PWD/$libblit/lib/libblit.a"
  done
}

# The hook must find LVGL's version from each usual include path, and stop where it cannot.
lvgl_include_paths() {
  local tree=target/ci/lvgl-tree minor header path
  finds() { printf '#include "blit_lvgl.h"\n_Static_assert(LV_BLIT_LVGL_MINOR == %s, "");' "$1" | cc -fsyntax-only -Icrates/blit-c/include "${@:2}" -x c -; }
  for header in 1:lvgl.h 5:lv_version.h 6:include/lvgl/lv_version.h; do
    minor=${header%:*}
    rm -rf $tree && mkdir -p $tree/lvgl/{src,include/lvgl} && touch $tree/lvgl/{,src/}lvgl.h
    printf '#define LVGL_VERSION_MAJOR 9\n#define LVGL_VERSION_MINOR %s\n' "$minor" > "$tree/lvgl/${header#*:}"
    for path in . lvgl lvgl/src; do finds "$minor" -I$tree/$path; done
  done
  finds 3 -DLV_BLIT_LVGL_MINOR=3
  exits_with 1 finds 3 2>&1 | grep "cannot find LVGL's version"
}

plug_in() {
  local mine=(/mine --plugin target/ci/libmine.so --within 2)
  build() { cc -std=c99 -O2 "${strict_c[@]}" -shared -fPIC -Iinclude -x c - -o target/ci/libmine.so; }
  build < include/example.c
  $blitbench check "${mine[@]}"
  $blitbench accuracy "${mine[@]}" --out target/ci/mine.json
  $blitbench accuracy "${mine[@]}" --baseline target/ci/mine.json
  $blitbench run '^lerp/rgb565/(mine|default)$' "${mine[@]:1}" --size 64x48 --rounds 2 --out target/ci/mine-run.json | grep mine
  sed 's/blitbench_lerp/blitbench_lrep/' include/example.c | build
  exits_with 2 $blitbench check "${mine[@]}" 2>&1 | grep lrep
  sed 's/blitbench_lerp/lerp/' include/example.c | build
  exits_with 2 $blitbench check "${mine[@]}" 2>&1 | grep blitbench_
}

planted_faults() {
  .ci/faults/run $blitbench
}

# The script of action.yml, in a shallow clone, with a change that is harmless, one that is wrong and one that is slow.
action() {
  local work=$PWD/target/ci/action root=$PWD
  # No noise reaches this threshold.
  export BLITBENCH=$root/$blitbench PLUGIN=libmine.so WITHIN=2 BASE=main THRESHOLD=200 GITHUB_STEP_SUMMARY=$work/summary
  export BUILD='cc -O2 -shared -fPIC -include change.h kernels.c -lm -o libmine.so'
  commit() { echo "$1" > change.h && git add . && git -c user.name=CI -c user.email=ci@localhost commit --quiet -m Change; }
  gates() {
    cd "$work/origin" && git checkout --quiet -B change main && commit "$2"
    rm -rf "$work/clone" "$work/summary" && git clone --quiet --depth 1 --branch change "file://$work/origin" "$work/clone" && cd "$work/clone"
    exits_with "$1" "$root/scripts/gate" > /dev/null
    grep '^###' "$work/summary" | xargs | grep -x "$3"
  }
  rm -rf "$work" && git init --quiet --initial-branch main "$work/origin"
  cp .ci/faults/kernels.c include/blitbench.h "$work/origin" && cd "$work/origin" && commit ''
  gates 0 '/* Nothing. */' '### Output: passed ### Accuracy: passed ### Speed: passed'
  grep '^| lerp/rgb565/mine' "$work/summary"
  gates 1 '#define ON_PIXEL out ^= width == 17' '### Output: passed ### Accuracy: FAILED ### Speed: passed'
  gates 1 '#define ON_PIXEL if (width == 17) out = 0' '### Output: FAILED .*'
  gates 1 '#define ON_CALL for (volatile uint32_t turn = 0; turn < 100 * width * height && turn < 1000000; turn++) {}' '.* passed ### Speed: FAILED'
}

# The base that the Action takes for each event, in a shallow clone as GitHub makes it.
action_base() {
  local work=$PWD/target/ci/action-base gate=$PWD/scripts/gate
  export GIT_{AUTHOR,COMMITTER}_NAME=CI GIT_{AUTHOR,COMMITTER}_EMAIL=ci@localhost GITHUB_EVENT_PATH=$work/event.json
  commit() { git commit --quiet --allow-empty -m "$1" && git tag "$1"; }
  at() { git -C "$work/origin" rev-parse "$1"; }
  # Its arguments: the commit that is checked out, the event, and the base that is right.
  takes() {
    rm -rf "$work/clone" && git -c advice.detachedHead=false clone --quiet --depth 1 --branch "$1" "file://$work/origin" "$work/clone"
    echo "{\"repository\": {\"default_branch\": \"main\"}, $2}" > "$GITHUB_EVENT_PATH"
    [ "$(cd "$work/clone" && "$gate" --base)" = "$(at "$3")" ]
  }
  rm -rf "$work" && git init --quiet --initial-branch main "$work/origin" && cd "$work/origin"
  commit opened && git checkout --quiet -b topic && commit change && git checkout --quiet main && commit between && commit moved
  git checkout --quiet --detach && git merge --quiet --no-ff -m merge change && git tag merge
  local pull="\"before\": \"$(at between)\", \"pull_request\": {\"base\": {\"sha\": \"$(at opened)\"}, \"head\": {\"sha\": \"$(at change)\"}}"
  takes merge "$pull" moved
  takes change "$pull" opened
  takes moved "\"ref\": \"refs/heads/main\", \"before\": \"$(at opened)\"" opened
  takes change '"ref": "refs/heads/topic", "before": "0000000000000000000000000000000000000000"' moved
  takes moved '"schedule": "0 0 * * *"' between
}

lvgl_demo() {
  make -s -j "$(nproc)" -C lvgl demo plugin LIBBLIT="$PWD/$libblit/lib/libblit.a"
  $blitbench check /lvgl --quick --plugin target/lvgl/liblvgl.so --within 4
  $blitbench check /blit-c --quick --plugin target/lvgl/libblit-c.so | tail -n 1
  $blitbench run /blit-c/ --trace game --rounds 1 --plugin target/lvgl/libblit-c.so --out target/ci/from-c.json > /dev/null
  jq -e '[.measurements[0].parts[].route] | index("blit_draw") and index("blit_over")' target/ci/from-c.json
}

qt() {
  make -s -C qt CXXFLAGS=-Werror
  $blitbench check /qt --quick --plugin target/qt/libqt.so --within 4 | tail -n 1
}

browser() {
  TEST_BROWSER=firefox node .ci/browser/suite.js target/ci/web.html target/ci/firefox.json &
  local firefox=$!
  node .ci/browser/suite.js target/ci/web.html target/ci/browser.json
  $blitbench compare results/cpus target/ci/browser.json | grep Chrome
  # The terminal gives the page's advice, word for word.
  $blitbench compare target/ci/browser.json | tr '\n' ' ' | grep -oFf target/ci/browser.json.advice
  $blitbench report results/cpus results/counts target/ci/browser.json -o target/ci/report.html
  node .ci/browser/report.js target/ci/report.html target/ci/browser.json.advice
  wait $firefox
  TEST_BROWSER=firefox node .ci/browser/report.js target/ci/report.html target/ci/browser.json.advice
}
