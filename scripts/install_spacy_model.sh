#!/bin/sh
# Installs spaCy's en_core_web_sm for the given Python. It is not on PyPI.
set -eu

python=${1:?"usage: $0 PYTHON"}
model=en_core_web_sm

is_installed() {
    "$python" -c "import importlib.util, sys; sys.exit(not importlib.util.find_spec('$model'))"
}

from_spacy() (
    # spaCy installs with pip, or with uv where there is no pip. uv needs telling which Python.
    UV_PYTHON=$python "$python" -m spacy download "$model" 2>"$scratch/spacy.log"
)

from_conda_forge() {
    command -v micromamba >/dev/null || return 1
    micromamba create --quiet --yes --no-deps --prefix "$scratch/env" --channel conda-forge \
        "spacy-model-$model=3.8" || return 1
    packages=$("$python" -c "import sysconfig; print(sysconfig.get_path('purelib'))")
    # With no Python in the environment, micromamba puts the package at its top.
    find "$scratch/env" -type d -name "$model*" -prune -exec cp -RL {} "$packages" \;
}

is_installed && exit 0
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

from_spacy || from_conda_forge || true
if ! is_installed; then
    tail -n 1 "$scratch/spacy.log" >&2
    echo "Could not install $model, either with spaCy's download or with micromamba." >&2
    exit 1
fi
echo "Installed $model."
