#!/usr/bin/env bash
# Runs the Python package's quick tests in a small venv of their own. Arguments go to pytest.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
export PHRASESCOPE_VENV="$here/../../build/venv-small" PHRASESCOPE_REQUIREMENTS="$here/requirements.txt"
if ! bash "$here/../python.sh" -c ''; then
    echo "Skipped, because the packages of $PHRASESCOPE_REQUIREMENTS could not be installed."
    exit 77
fi
exec bash "$here/../python.sh" -B -m pytest -q -p no:cacheprovider "$here" "$@"
