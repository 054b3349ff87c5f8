#!/usr/bin/env bash
# Installs the last commit with pip and with npm, from a git URL, and runs each manual's first example.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
# shellcheck disable=SC2016 # these are Markdown's backticks
first_example() { sed -n '/^```[a-z]/,${/^```$/q; /^```/!p}' "$root/docs/$1.md"; }

/usr/bin/python3 -m venv --system-site-packages --without-pip venv
venv/bin/python -m pip install --quiet --no-index --no-build-isolation "git+file://$root"
first_example python | venv/bin/python - | grep '^(101, 101)$'

echo '{ "type": "module" }' >package.json
npm install --no-audit --no-fund --loglevel error "git+file://$root"
first_example javascript >first.js
node first.js | grep 'y: 0.9'
