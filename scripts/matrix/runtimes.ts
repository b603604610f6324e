// How to run one test file on each runtime, and how to parse its totals.

import { hash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import {
  type Architecture,
  getArm64Sysroot,
  getCachedDirectory,
  getMuslLibraryDirectory,
  getZigEnvironment,
  resolveMuslLoader,
  resolveQemu,
  resolveTool,
} from '../tools.ts'
import { installWine } from './wine.ts'

export interface Runtime {
  /** A test file's path is appended to it. */
  command: string[]
  env?: NodeJS.ProcessEnv | undefined
  /** Each captures a number of tests in the output. */
  passedPattern: RegExp
  skippedPattern: RegExp
}

/** The default CPU has pointer authentication and SVE, which are slow to emulate. */
const getArm64Emulator = (): string[] => [resolveQemu('aarch64'), '-cpu', 'neoverse-n1']
const getArm64GlibcEmulator = (): string[] => [...getArm64Emulator(), '-L', getArm64Sysroot()]
const EMULATED_ENV = { BIANMA_TEST_EMULATED: '1' }

export const createNode = (command = [process.execPath], env?: NodeJS.ProcessEnv): Runtime => ({
  command: [...command, '--test-reporter=spec'],
  env,
  passedPattern: /^\S+ pass (\d+)/gm,
  skippedPattern: /^\S+ skipped (\d+)/gm,
})

export const createBun = (
  executable = resolveTool('bun', 'bin/bun'),
  ...flags: string[]
): Runtime => ({
  command: [executable, 'test', '--timeout=600000', ...flags],
  passedPattern: /^ *(\d+) pass$/gm,
  skippedPattern: /^ *(\d+) skip$/gm,
})

/**
 * Wraps a runtime that needs a launcher in a shell script. The `preload` module sets
 * `process.execPath` to that script, so that the tests' child processes use the launcher too.
 */
function createWrapper(command: string[]): { executable: string; preload: string } {
  const script = `#!/bin/sh\nexec ${command.map((word) => `'${word}'`).join(' ')} "$@"\n`
  const directory = getCachedDirectory(`wrapper-${hash('sha1', script)}`, (staging) => {
    fs.writeFileSync(path.join(staging, 'node'), script, { mode: 0o755 })
    fs.writeFileSync(path.join(staging, 'exec-path.cjs'), 'process.execPath = `${__dirname}/node`')
  })
  return {
    executable: path.join(directory, 'node'),
    preload: path.join(directory, 'exec-path.cjs'),
  }
}

function createEmulatedNode(command: string[], env?: NodeJS.ProcessEnv): Runtime {
  const { executable, preload } = createWrapper(command)
  return createNode([executable], {
    NODE_OPTIONS: `--require "${preload}"`,
    ...EMULATED_ENV,
    ...env,
  })
}

export const createArm64Node = (): Runtime =>
  createEmulatedNode([...getArm64GlibcEmulator(), resolveTool('node-arm64', 'bin/node')], {
    // esbuild would look for its arm64 binary, whereas qemu can start this machine's own.
    ESBUILD_BINARY_PATH: fileURLToPath(import.meta.resolve('@esbuild/linux-x64/bin/esbuild')),
  })

/** `cpuModel` is one of `qemu-x86_64 -cpu help`. */
export const createNodeOnCpu = (cpuModel: string): Runtime =>
  createEmulatedNode([resolveQemu('x86_64'), '-cpu', cpuModel, process.execPath])

/** No registry has Node 26 for musl, so Bun loads the musl binaries. */
export function createMuslBun(architecture: Architecture): Runtime {
  const isEmulated = architecture !== 'x86_64'
  const { executable, preload } = createWrapper([
    ...(isEmulated ? getArm64Emulator() : []),
    resolveMuslLoader(architecture),
    `--library-path=${getMuslLibraryDirectory(architecture)}`,
    resolveTool(`bun-musl-${architecture}`, 'bin/bun'),
  ])
  return { ...createBun(executable, `--preload=${preload}`), env: isEmulated ? EMULATED_ENV : {} }
}

export function createWindowsNode(): Runtime {
  const { executable, env } = installWine()
  return createNode([executable, resolveTool('node-windows', 'bin/node.exe')], {
    ...env,
    BIANMA_TEST_WINE: '1',
    ESBUILD_BINARY_PATH: `Z:${resolveTool('esbuild-windows', 'esbuild.exe')}`,
    // Wine has no PHP or iconv(1), and with CI set their tests would fail instead of skipping.
    CI: '',
  })
}

export const createDeno = (): Runtime => ({
  command: [
    resolveTool('deno', 'deno'),
    'test',
    '--allow-all',
    '--no-check',
    '--no-lock',
    // Maglev miscompiles iconv-lite, an oracle, and on Deno a test cannot disable it.
    '--v8-flags=--no-maglev',
    `--preload=${path.join(import.meta.dirname, 'deno-workarounds.cjs')}`,
  ],
  passedPattern: /\| (\d+) passed/g,
  skippedPattern: /\| (\d+) ignored/g,
})

/** Takes the name of one of bianma-core's tests in place of a test file. */
export const createArm64Cargo = (): Runtime => ({
  command: [
    ...['cargo-zigbuild', 'test', '--locked', '--target=aarch64-unknown-linux-gnu'],
    ...['--package=bianma-core', '--test'],
  ],
  env: {
    ...getZigEnvironment(),
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER: getArm64GlibcEmulator().join(' '),
  },
  passedPattern: /(\d+) passed;/g,
  skippedPattern: /(\d+) ignored;/g,
})
