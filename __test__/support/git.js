// Projects that install the checkout's last commit.
'use strict'

const { pathToFileURL } = require('node:url')
const { ROOT } = require('.')
const { runNode, createProject } = require('./project.js')

const GIT_URL = `git+${pathToFileURL(ROOT)}`

const createGitProject = (manifest) => createProject(manifest, 'support/smoke.cjs')

/** Runs the smoke test on the installed package, and returns the engine's name. */
const runSmokeTest = (directory, ...flags) =>
  runNode(directory, ...flags, '-e', "require('./smoke.cjs')(require('bianma')).then(console.log)")

module.exports = { GIT_URL, createGitProject, runSmokeTest }
