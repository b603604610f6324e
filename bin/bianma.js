#!/usr/bin/env node
'use strict'

require('../build/cli.js').main(process.argv.slice(2))
