#!/usr/bin/env bash
# Run through `./run package`. Installs the release build into build/stage, and makes every package from that folder.
set -euo pipefail
rm -rf build/stage build/packages
for component in desktop bundle; do
    cmake --install build/release --component $component --prefix "$PWD/build/stage" --strip >/dev/null
done
python3 -B packaging/wheels.py build/stage build/packages
cpack --config build/release/CPackConfig.cmake -G TGZ -D "CPACK_INSTALLED_DIRECTORIES=$PWD/build/stage;."
cpack --config build/release/CPackConfig.cmake -G DEB -D "CPACK_INSTALLED_DIRECTORIES=$PWD/build/stage;usr"
rm -rf build/packages/_CPack_Packages
du --apparent-size --si build/packages/*
