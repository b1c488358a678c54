#!/usr/bin/env bash
# Runs Python in a venv with the references and peers of requirements.txt. None of them is part of the product.
# PHRASESCOPE_VENV and PHRASESCOPE_REQUIREMENTS name another venv and its list.
set -euo pipefail
tests=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
venv=${PHRASESCOPE_VENV:-$tests/../build/venv}
requirements=${PHRASESCOPE_REQUIREMENTS:-$tests/requirements.txt}
if ! cmp -s "$requirements" "$venv/requirements.txt"; then
    python3 -m venv --clear "$venv"
    "$venv/bin/python" -m pip install -q -r "$requirements"
    cp "$requirements" "$venv/requirements.txt"
fi
export PYTHONPATH="$tests/../packaging/python${PYTHONPATH:+:$PYTHONPATH}"
exec "$venv/bin/python" "$@"
