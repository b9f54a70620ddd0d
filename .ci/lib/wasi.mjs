#!/usr/bin/env -S node --no-warnings --no-turbo-fast-api-calls
// Runs a wasm32-wasip1 program: cargo's runner for that target.
// Node 20 can crash after a long program has passed. So it makes no fast calls into WASI, and exits with no teardown.
import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

const args = process.argv.slice(2);
const wasi = new WASI({ version: "preview1", args, env: process.env, returnOnExit: true });

// Debian's wasi-libc lacks these. The test harness links to them, but starts no thread on this target.
const noThreads = () => {
  throw new Error("this target has no threads");
};
const env = { pthread_join: noThreads, pthread_detach: noThreads };

const imports = { wasi_snapshot_preview1: wasi.wasiImport, env };
const { instance } = await WebAssembly.instantiate(readFileSync(args[0]), imports);
process.exit(wasi.start(instance));
