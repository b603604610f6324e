// Generated from lib/compat/codecs.ts by `npm run types`. Do not edit.

export * from './codecs.js'
