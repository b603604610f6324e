// Builds both engines and the JavaScript for this machine, into build/. In an installed package it
// builds only the addon. This file is JavaScript because Node strips no types inside node_modules.
// With --wasm-if-possible, as in an install from git, a missing Rust target is only a warning.

import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

export const ROOT = path.join(import.meta.dirname, '..')

const WASM_TARGET = 'wasm32-unknown-unknown'

/** Flags in the environment are meant for this machine's CPU, and would replace a target's own. */
export const NO_RUSTFLAGS = { RUSTFLAGS: undefined, CARGO_ENCODED_RUSTFLAGS: undefined }

/** @type {(program: string, args: string[], env?: NodeJS.ProcessEnv) => string} */
export const runCommand = (program, args, env) =>
  execFileSync(program, args, {
    cwd: ROOT,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
    maxBuffer: Infinity,
  }).trim()

/**
 * Runs a cargo command that builds bianma's libraries, and returns their paths.
 * @type {(args: string[], env?: NodeJS.ProcessEnv) => string[]}
 */
export function buildLibraries(args, env) {
  const flags = ['--release', '--locked', '--message-format=json-render-diagnostics']
  return runCommand('cargo', [...args, ...flags], env)
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .flatMap((line) => JSON.parse(line).filenames ?? [])
    .filter((name) => /bianma(_wasm)?\.(so|dylib|dll|wasm)$/.test(name))
}

/** @type {(file: string, content: Buffer) => void} */
export function replaceFile(file, content) {
  if (fs.existsSync(file) && fs.readFileSync(file).equals(content)) return
  fs.mkdirSync(path.dirname(file), { recursive: true })
  // A new inode, because overwriting a library that a process has loaded crashes that process.
  fs.rmSync(file, { force: true })
  fs.writeFileSync(file, content)
}

/**
 * Installs the standard library of `target`, if it is missing.
 * @param {string} target
 */
export function addTarget(target) {
  if (!fs.existsSync(runCommand('rustc', ['--print=target-libdir', '--target', target]))) {
    runCommand('rustup', ['target', 'add', target])
  }
}

/**
 * Returns cargo's arguments that pass `flags` to rustc for `target`, and that remove this machine's
 * directories from panic messages. Unlike RUSTFLAGS, they add to .cargo/config.toml.
 * @type {(target: string, flags?: string[]) => string[]}
 */
export function getRustFlagArguments(target, flags = []) {
  const prefixes = [os.homedir(), process.env.CARGO_HOME, runCommand('rustc', ['--print=sysroot'])]
  const remaps = prefixes.filter(Boolean).map((prefix) => `--remap-path-prefix=${prefix}=`)
  return ['--config', `target.${target}.rustflags=${JSON.stringify([...flags, ...remaps])}`]
}

function buildAddon() {
  const file = path.join(ROOT, 'build', `${process.platform}-${process.arch}.node`)
  replaceFile(file, fs.readFileSync(buildLibraries(['build'])[0]))
}

export function buildWasm() {
  addTarget(WASM_TARGET)
  const args = ['build', '-p', 'bianma-wasm', '--target', WASM_TARGET]
  // By default the linker pads every index and address to five bytes.
  const flags = getRustFlagArguments(WASM_TARGET, ['-Clink-arg=--compress-relocations'])
  const [library] = buildLibraries([...args, ...flags], NO_RUSTFLAGS)
  const wasm = fs.readFileSync(library)
  replaceFile(path.join(ROOT, 'build', 'bianma.wasm'), wasm)
  // Any bundler can carry base64 text. workerd compiles only a module that is imported.
  const loaders = {
    'wasm-module.js': `exports.compile = () => new WebAssembly.Module(Uint8Array.fromBase64('${wasm.toBase64()}'))\n`,
    'wasm-module.workerd.mjs': `import compiled from './bianma.wasm'\nexport const compile = () => compiled\n`,
  }
  for (const [name, source] of Object.entries(loaders)) {
    replaceFile(path.join(ROOT, 'build', name), Buffer.from(source))
  }
}

/**
 * Returns whether `build` succeeded, after printing the reason if it did not.
 * @type {(artifactName: string, build: () => void) => boolean}
 */
function tryBuild(artifactName, build) {
  try {
    build()
    return true
  } catch (error) {
    const { code, message, path: program } = /** @type {NodeJS.ErrnoException} */ (error)
    const missingRust = `it needs Rust 1.100 or later (https://rustup.rs), and ${program} was not found`
    console.error(
      `bianma: could not build ${artifactName}: ${code === 'ENOENT' ? missingRust : message}`,
    )
    return false
  }
}

if (import.meta.main) {
  const isCheckout = fs.existsSync(path.join(ROOT, 'lib'))
  if (!tryBuild('the addon', buildAddon)) process.exit(1)
  if (isCheckout) {
    const isWasmOptional = process.argv.includes('--wasm-if-possible')
    if (!tryBuild('the WebAssembly', buildWasm) && !isWasmOptional) process.exit(1)
    const { bundleLibrary } = await import('./bundle.ts')
    await bundleLibrary()
  }
}
