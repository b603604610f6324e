// Generated from lib/index.ts by `npm run types`. Do not edit.

import entry = require('./index.js')
export * from './index.js'
export default entry
