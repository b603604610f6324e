// The root of build/bianma-compat.js, which the main entry does not load.

import * as codecsModule from './codecs.ts'
import * as webModule from './web.ts'

export { iconv as iconv07 } from './iconv-lite-0.7/index.ts'
export { querystring } from './querystring.ts'

// Plain objects, because a bundled namespace has a getter for each name.
export const codecs: typeof codecsModule = { ...codecsModule }
export const web: typeof webModule = { ...webModule }
