#!/usr/bin/env bash
# libraries.sh [NAME...]: cross-builds the libraries that the Windows programs link, from Debian's source packages.
#
# They go to $SANDTABLE_WINDOWS/target, with their licences. One is built again only when its recipe has changed.
set -euo pipefail
recipes=$(realpath "$(dirname "$0")/recipes")
toolchain=$(realpath "$recipes/../../../cmake/MinGW.cmake")
target=$SANDTABLE_WINDOWS/target
mkdir -p "$SANDTABLE_WINDOWS"/{apt/lists/partial,sources,build,done} "$target/share/licences"
cd "$SANDTABLE_WINDOWS"

# Lists of its own leave the system's alone, and need no root.
apt_get() {
    apt-get -qq -o "Dir::State::Lists=$SANDTABLE_WINDOWS/apt/lists" -o "Dir::Cache=$SANDTABLE_WINDOWS/apt" \
        -o "Dir::Etc::SourceList=$SANDTABLE_WINDOWS/apt/sources.list" -o Dir::Etc::SourceParts=- \
        -o "APT::Sandbox::User=$(id -un)" "$@"
}

update_lists() {
    local suite
    for suite in bookworm trixie; do
        echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]" \
            "${DEBIAN_MIRROR:-http://deb.debian.org/debian} $suite main"
    done >apt/sources.list
    apt_get update --error-on=any
}

# unpack PACKAGE SUITE [OPTION OF dpkg-source]
unpack() {
    local download=apt/download
    rm -rf "$download" "sources/$1"
    mkdir "$download"
    (cd "$download" && apt_get source --download-only --only-source "$1/$2")
    dpkg-source -q --no-copy "${@:3}" -x "$download"/*.dsc "sources/$1"
    { echo "Built from Debian's source package $(basename "$download"/*.dsc .dsc), at https://sources.debian.org."
        echo
        cat "sources/$1/debian/copyright"; } >"$target/share/licences/$1.txt"
}

# build NAME SOURCE [OPTION OF cmake...]
build() {
    rm -rf "build/$1"
    cmake -S "$2" -B "build/$1" -G Ninja -Wno-dev -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_COMPILER_LAUNCHER=ccache "${@:3}"
    cmake --build "build/$1" --parallel "$(nproc)" -- -k 0
    cmake --install "build/$1"
    rm -rf "build/$1"
}

cross_build() {
    build "$1" "$2" --toolchain "$toolchain" -DCMAKE_INSTALL_PREFIX="$target" -DBUILD_TESTING=OFF \
        -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG" "${@:3}"
}

# For a library whose own build does not serve MinGW.
cross_build_by_recipe() {
    cross_build "$1" "$recipes" -DRECIPE="$1" -DSOURCES="$SANDTABLE_WINDOWS/sources"
}

# Qt reads encodings such as Windows-1252 and Shift_JIS through it.
make_icu() {
    unpack icu bookworm
    (
        cd sources/icu/source/data/in
        icupkg --list icudt72l.dat | grep -vE '\.(cnv|icu|nrm)$|^coll/' >unused.txt
        icupkg --remove unused.txt icudt72l.dat
    )
    cross_build_by_recipe icu
}

# Qt is Debian 13's, which unlike Debian 12's builds in unity batches. Its moc and rcc must be of the same version.
make_qt_tools() {
    unpack qt6-base trixie
    build qt-tools sources/qt6-base -DCMAKE_INSTALL_PREFIX="$SANDTABLE_WINDOWS/host" -DQT_UNITY_BUILD=ON -DBUILD_WITH_PCH=OFF \
        -DQT_USE_DEFAULT_CMAKE_OPTIMIZATION_FLAGS=ON -DCMAKE_CXX_FLAGS_RELEASE=-O0 \
        -DFEATURE_{gui,widgets,network,sql,dbus,testlib,xml,concurrent,icu,glib,zstd}=OFF
}

# Debian leaves out the header for drawing tablets, which is not free. A pen still works as a mouse.
# MinGW 12 crashes on the flags for hardening.
make_qt() {
    # Debian 12's MinGW lacks most of the headers for screen readers.
    unpack mingw-w64 trixie
    cp sources/mingw-w64/mingw-w64-headers/include/uiautomation*.h sources/qt6-base/src/plugins/platforms/windows
    # MinGW runs the destructor of a thread_local after it has freed its memory. So a thread that had matched a regular
    # expression could crash as it ended.
    sed -i -E -e 's/qatomic\.h/qthreadstorage.h/' -e 's/jitStacks([.)])/stacks.localData()\1/' \
        -e 's/Q_CONSTINIT static thread_local (.*) jitStacks/static QThreadStorage<\1> stacks/' \
        sources/qt6-base/src/corelib/text/qregularexpression.cpp
    # The window has one style on every system, which is built in.
    : >sources/qt6-base/src/plugins/styles/CMakeLists.txt
    cross_build qt sources/qt6-base -DQT_UNITY_BUILD=ON -DBUILD_WITH_PCH=OFF -DQT_USE_DEFAULT_CMAKE_OPTIMIZATION_FLAGS=ON \
        -DFEATURE_icu=ON -DCMAKE_CXX_FLAGS=-DU_STATIC_IMPLEMENTATION -DINPUT_opengl=no -DFEATURE_system_zlib=OFF -DQT_GENERATE_SBOM=OFF \
        -DFEATURE_{stack_clash_protection,stack_protector,glibc_fortify_source,libstdcpp_assertions}=OFF \
        -DFEATURE_{network,sql,dbus,xml,concurrent,printsupport,zstd,vulkan,tabletevent,timezone,graphicsview,mdiarea,wizard}=OFF
}

make_qt_svg() {
    unpack qt6-svg trixie
    cross_build qt-svg sources/qt6-svg -DQT_UNITY_BUILD=ON
}

make_graphviz() {
    unpack expat bookworm
    unpack graphviz bookworm
    (
        cd sources/graphviz/lib
        # Its headers take any Windows for Visual Studio with DLLs.
        sed -i 's/\b_WIN32\b/GRAPHVIZ_DLLS/' {cdt,cgraph,common,gvc,pack,pathplan,xdot}/*.h
        bison -Wnone -d -o cgraph/grammar.c cgraph/grammar.y
        flex -o cgraph/scan.c cgraph/scan.l
        sed -i 's/yy/aag/g' cgraph/{grammar.[ch],scan.c}
        cd common
        bison -Wnone -d -o htmlparse.c htmlparse.y
        sed -i 's/yy/html/g' htmlparse.[ch]
        LC_ALL=C sort color_names | awk -f ../../awk/colortbl.awk >colortbl.h
        { cat ps_fontmap.txt && perl mksvgfonts.pl fontmap.cfg ps_font_equiv.txt; } >ps_font_equiv.h
    )
    cross_build_by_recipe graphviz
}

make_z3() {
    local file macros
    # Debian's patches are for other processors.
    unpack z3 bookworm --skip-patches
    # It builds several times sooner in unity batches. For that, no header may be read twice, and no macro outlive its file.
    find sources/z3/src \( -name '*_def.h' -o -name theory_pb.h \) -exec sed -i '1i#pragma once' {} +
    sed -i "s|log_h.write('// Automatically|log_h.write('#pragma once // Automatically|" sources/z3/scripts/update_api.py
    while read -r file; do
        macros=$(sed -nE 's/^ *# *define +(\w+).*/#undef \1/p' "$file")
        printf '\n%s\n' "$macros" >>"$file"
    done < <(grep -rlE '^ *# *define' sources/z3/src --include='*.cpp')
    cross_build z3 sources/z3 -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=20 -DCMAKE_CXX_FLAGS=-DNOMINMAX \
        -DCMAKE_PROJECT_Z3_INCLUDE="$recipes/z3.cmake" \
        -DZ3_{BUILD_{LIBZ3_SHARED,EXECUTABLE,TEST_EXECUTABLES},ENABLE_EXAMPLE_TARGETS,INCLUDE_GIT_{HASH,DESCRIBE}}=OFF
}

make_csv() {
    unpack libcsv bookworm
    cross_build_by_recipe csv
}

make_gif() {
    unpack giflib bookworm
    cross_build_by_recipe gif
}

make_simdjson() {
    unpack simdjson bookworm
    # MinGW does not align the stack for AVX.
    cross_build simdjson sources/simdjson -DBUILD_SHARED_LIBS=OFF -DCMAKE_CXX_FLAGS=-Wa,-muse-unaligned-vector-move
}

make_xml() {
    unpack libxml2 bookworm
    cross_build xml sources/libxml2 -DLIBXML2_WITH_{FTP,HTTP,ICONV,LZMA,MODULES,PROGRAMS,PYTHON,SCHEMAS,SCHEMATRON,TESTS,ZLIB}=OFF
}

make_yaml() {
    unpack libyaml bookworm
    cross_build yaml sources/libyaml -DBUILD_SHARED_LIBS=ON
}

make_zstd() {
    unpack libzstd bookworm
    cross_build zstd sources/libzstd/build/cmake -DZSTD_{BUILD_{PROGRAMS,SHARED},LEGACY_SUPPORT}=OFF
}

# These are only headers, and the same for every system.
make_headers() {
    mkdir -p "$target"/{include,lib/cmake,share/cmake}
    ln -sfn /usr/include/{boost,nlohmann} "$target/include"
    cp -r /usr/lib/*/cmake/{Boost,boost_headers}-* "$target/lib/cmake"
    # Debian keeps them one folder deeper.
    sed -i 's|/\.\./include/|/include/|' "$target"/lib/cmake/boost_headers-*/boost_headers-config.cmake
    cp -r /usr/share/cmake/nlohmann_json "$target/share/cmake"
    cp /usr/share/doc/libboost-graph-dev/copyright "$target/share/licences/boost.txt"
    cp /usr/share/doc/nlohmann-json3-dev/copyright "$target/share/licences/nlohmann-json.txt"
}

# What must lie beside the programs, and what only the tests need besides.
collect_runtime() {
    local name
    rm -rf "$target"/{runtime,test-runtime}
    mkdir -p "$target"/{runtime,test-runtime/platforms}
    cp "$target"/bin/*.dll /usr/x86_64-w64-mingw32/lib/zlib1.dll "$target/runtime"
    for name in libgcc_s_seh-1 libstdc++-6 libwinpthread-1; do
        cp "$(x86_64-w64-mingw32-g++-posix -print-file-name=$name.dll)" "$target/runtime"
    done
    (cd "$target/plugins" && cp --parents platforms/qwindows.dll iconengines/* imageformats/* "$target/runtime")
    mv "$target/runtime/Qt6Test.dll" "$target/test-runtime"
    rm "$target/runtime/Qt6SvgWidgets.dll"
    cp "$target/plugins/platforms/qoffscreen.dll" "$target/test-runtime/platforms"
    find "$target/runtime" -name '*.dll' -exec x86_64-w64-mingw32-strip --strip-unneeded {} +

    cp /usr/share/doc/libz-mingw-w64/copyright "$target/share/licences/zlib.txt"
    cp /usr/share/doc/mingw-w64-common/copyright "$target/share/licences/mingw-w64.txt"
    cp /usr/share/doc/gcc-mingw-w64-base/copyright "$target/share/licences/gcc-runtime.txt"
    # Debian's summaries refer to these by name.
    mkdir -p "$target/share/licences/common-licenses"
    cp /usr/share/common-licenses/{Apache-2.0,CC0-1.0,GPL-2,GPL-3,LGPL-2.1,LGPL-3,MPL-2.0} "$target/share/licences/common-licenses"
}

names=("$@")
((${#names[@]})) || names=(headers csv gif simdjson xml yaml zstd graphviz icu qt_tools qt qt_svg z3)
has_lists=false
for name in "${names[@]}"; do
    key=$({ declare -f "make_$name"; find "$recipes" -path "$recipes/${name}[./]*" -type f -exec cat {} +; } | sha256sum)
    [[ ! -e done/$name || $(<"done/$name") != "$key" ]] || continue
    $has_lists || update_lists
    has_lists=true
    echo "Building $name for Windows. Its log is $PWD/build/$name.log."
    "make_$name" >"build/$name.log" 2>&1
    echo "$key" >"done/$name"
done
(($#)) || collect_runtime
