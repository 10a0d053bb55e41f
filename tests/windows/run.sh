#!/usr/bin/env bash
# Installs the wheel into Windows' own CPython under Wine, and runs the tests beside this file.
set -euo pipefail
cd "$(dirname "$0")/../.."
for program in wine micromamba chromium; do
  command -v $program >/dev/null || { echo "make test-windows needs $program" >&2; exit 1; }
done

home=$PWD/.windows
python=$home/python
export WINEPREFIX=$home/wine WINEDEBUG=-all WINEDLLOVERRIDES="ucrtbase=n,b"
export WINEPATH="$python;$python\\Library\\bin"
if [ ! -e "$home/ready" ]; then
  micromamba create -q -y -p "$python" --platform win-64 -c conda-forge python=3.12
  rm "$python/DLLs/_wmi.pyd" # Wine 8 lacks a function that it calls
  wine winecfg -v win10
  touch "$home/ready"
fi

rm -rf "$home/wheel"
.venv/bin/python -m hatchling build -t wheel -d "$home/wheel"
.venv/bin/pip install -q uv
.venv/bin/uv pip install -q --target "$python/Lib/site-packages" --only-binary :all: \
  --python-platform x86_64-pc-windows-msvc --python-version 3.12 \
  --reinstall-package boruta-lab "$home"/wheel/*.whl
WINDOWS_PYTHON=$python/python.exe .venv/bin/pytest -q tests/windows "$@"
