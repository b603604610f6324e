// Projects outside the checkout that depend on the package.
'use strict'

const { spawnSync } = require('node:child_process')
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')
const { after } = require('node:test')
const { OFFLINE_ENV } = require('../../scripts/tools.ts')
const { ROOT } = require('.')

// Without what `npm run` sets, which would point a nested npm back at the checkout.
const ENV = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_TEST|BIANMA_ENGINE)/.test(name)),
  ),
  ...OFFLINE_ENV,
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_prefer_offline: 'true',
}

/** For tests of whether the Rust builds, which do not need an optimized binary. */
const DEBUG_BUILD_ENV = {
  CARGO_TARGET_DIR: path.join(ROOT, 'target', 'installs'),
  CARGO_PROFILE_RELEASE_OPT_LEVEL: '0',
  CARGO_PROFILE_RELEASE_LTO: 'off',
}

/** Returns a command's output, or throws if it fails. */
function runWithEnv(env, cwd, command, ...args) {
  const options = { cwd, env: { ...ENV, ...env }, encoding: 'utf8', timeout: 30 * 60 * 1000 }
  const { status, stdout, stderr, error } = spawnSync(command, args, options)
  if (status !== 0)
    throw new Error(
      `${command} ${args.join(' ')} failed with ${error ?? status}:\n${stdout}${stderr}`,
    )
  return stdout.trim()
}

const runCommand = (...command) => runWithEnv({}, ...command)
const runNode = (cwd, ...args) => runCommand(cwd, process.execPath, ...args)

const parent = fs.mkdtempSync(path.join(os.tmpdir(), 'bianma-install-'))
after(() => fs.rmSync(parent, { recursive: true }))

/** Creates a directory with this package.json, and copies of these files of __test__. */
function createProject(manifest, ...files) {
  const directory = fs.mkdtempSync(path.join(parent, 'project-'))
  fs.writeFileSync(
    path.join(directory, 'package.json'),
    JSON.stringify({ private: true, ...manifest }),
  )
  for (const file of files)
    fs.copyFileSync(path.join(ROOT, '__test__', file), path.join(directory, path.basename(file)))
  return directory
}

/** Writes files into a directory, by their paths in it. */
function writeFiles(directory, files) {
  for (const [file, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(directory, file)), { recursive: true })
    fs.writeFileSync(path.join(directory, file), content)
  }
}

/** Copies `directory` to a location from which no node_modules resolves. */
function copyToIsolatedDirectory(directory) {
  const copy = fs.mkdtempSync(path.join(parent, 'alone-'))
  fs.cpSync(directory, copy, { recursive: true })
  return copy
}

/** Returns the tarball that BIANMA_TARBALL names, or else packs the checkout as it is built. */
function getTarball() {
  if (process.env.BIANMA_TARBALL) return path.resolve(ROOT, process.env.BIANMA_TARBALL)
  return path.join(
    parent,
    runCommand(ROOT, 'npm', 'pack', '--silent', '--ignore-scripts', '--pack-destination', parent)
      .split('\n')
      .at(-1),
  )
}

const resolveBin = (name) => path.join(ROOT, 'node_modules', '.bin', name)

module.exports = {
  ENV,
  DEBUG_BUILD_ENV,
  runCommand,
  runWithEnv,
  runNode,
  createProject,
  writeFiles,
  copyToIsolatedDirectory,
  getTarball,
  resolveBin,
}
