#!/usr/bin/env bash
# Runs Python in a venv with the references and peers of requirements.txt. None of them is part of the product.
set -euo pipefail
tests=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
venv="$tests/../build/venv"
if ! cmp -s "$tests/requirements.txt" "$venv/requirements.txt"; then
    python3 -m venv --clear "$venv"
    "$venv/bin/python" -m pip install -q -r "$tests/requirements.txt"
    cp "$tests/requirements.txt" "$venv/"
fi
exec "$venv/bin/python" "$@"
