// Finds and loads the binary for this machine.

import type { Host, Operation } from './host.ts'

export type Addon = Host['operations'] &
  Pick<
    Host,
    'simdLevel' | 'simdLevels' | 'escapeCopiedText' | 'escapeShortText' | 'unescapeShortText'
  > & {
    sharedState: ArrayBuffer
    takePendingOutput: Operation
  }

/** Returns the addon's exports, or appends to `failures` the reason that each binary failed. */
export function loadAddon(failures: string[]): Addon | undefined {
  // In an application's bundle this file has another name, and the paths below are not ours.
  if (typeof __filename !== 'string' || !/[\\/]build[\\/]bianma-lib\.js$/.test(__filename)) {
    failures.push('The addon cannot be part of a bundle: mark bianma as external to keep it.')
    return undefined
  }
  // A local build comes first. Loading a binary for the wrong C library fails, which is cheaper than
  // identifying the library. File tracers such as nft can follow these paths.
  for (const file of [
    `${__dirname}/${process.platform}-${process.arch}.node`,
    `${__dirname}/../prebuilds/${process.platform}-${process.arch}.node`,
    `${__dirname}/../prebuilds/${process.platform}-${process.arch}-musl.node`,
  ]) {
    const addon = { exports: {} }
    try {
      // Bundlers would follow `require`, and fail. LoadLibrary needs a namespaced path.
      process.dlopen(addon, process.getBuiltinModule('node:path').toNamespacedPath(file))
      // Deno discards an error that is thrown during an addon's initialization.
      if (!('simdLevel' in addon.exports)) throw new Error('BIANMA_SIMD names no level of this CPU')
      return addon.exports as Addon
    } catch (error) {
      const { message } = error as Error
      if (message.startsWith('BIANMA_SIMD')) throw error
      failures.push(message)
    }
  }
  failures.push('In a checkout, "npm run build" builds both engines, with Rust 1.100 or later.')
  return undefined
}
