// For resolvers that ignore the `exports` of package.json.
'use strict'

module.exports = require('./build/web.js')
