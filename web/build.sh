#!/usr/bin/env bash
# Builds the workbench into web/dist. It needs rustup and npm, and fetches the rest.
set -euo pipefail
cd "$(dirname "$0")"
target=$PWD/../target/web

rustup target add wasm32-unknown-unknown
version=$(sed -n 's/^wasm-bindgen = "=\(.*\)"$/\1/p' engine/Cargo.toml)
cargo install --locked --debug --root "$target" --bin wasm-bindgen "wasm-bindgen-cli@$version"
RUSTFLAGS="-C target-feature=+simd128" \
  cargo build --locked --profile web --package bloodied-web --target wasm32-unknown-unknown --target-dir "$target"
"$target/bin/wasm-bindgen" --target web --omit-default-module-path --remove-name-section --out-dir engine/pkg \
  "$target/wasm32-unknown-unknown/web/bloodied_web.wasm"

npm ci --ignore-scripts
npx tsx pack.ts
npx tsx notices.ts
npx vite build
