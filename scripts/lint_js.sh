#!/bin/sh
# Runs ESLint on the JavaScript, and Prettier and tsc on the page's. It installs them in build/lint first.
set -eu

command -v npm >/dev/null || scripts/packages.sh install node
if ! cmp -s packaging/lint/package-lock.json build/lint/installed; then
    mkdir -p build/lint
    cp packaging/lint/package*.json build/lint
    (cd build/lint && npm ci --silent --no-audit --no-fund --ignore-scripts && cp package-lock.json installed)
fi
cp packaging/lint/eslint.config.mjs build/lint # beside the packages that it imports
build/lint/node_modules/.bin/eslint --config build/lint/eslint.config.mjs packaging
build/lint/node_modules/.bin/prettier --log-level warn --print-width 120 --check 'packaging/page/**/*.{js,ts}'
build/lint/node_modules/.bin/tsc --project packaging/page/web
