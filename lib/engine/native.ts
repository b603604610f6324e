// The Node-API host: the JavaScript side of src/.

import { allocateBuffer, bytesToString, createBufferView } from '../runtime/index.ts'
import { type Addon, loadAddon } from './addon.ts'
import type { Host } from './host.ts'
import { common } from './protocol.ts'

const { OUTPUT_IN_POOL, OUTPUT_PENDING_UNITS } = common
const { OUTPUT_LOCATION, POOL_REGION_START, POOL_REGION_END } = common.slots

type BufferViewClass = new (memory: ArrayBufferLike, start: number, length: number) => Buffer

/** Returns the host, or appends to `failures` the reason that each binary failed. */
export function loadNativeHost(failures: string[]): Host | undefined {
  const addon = loadAddon(failures)
  return addon && createHost(addon)
}

function createHost(addon: Addon): Host {
  // V8 stores the addon's own object in dictionary mode, and reads a copy faster.
  const operations = { ...addon }
  const sharedWords = new Int32Array(addon.sharedState)
  const NodeBuffer = allocateBuffer(0).constructor as typeof Buffer
  /** The constructor that `subarray` uses, without the checks of `Buffer.from`. */
  const BufferView: BufferViewClass = Reflect.get(NodeBuffer, Symbol.species) ?? NodeBuffer

  // The addon writes a short result directly into a reserved region of Node's pool, saving a call.
  let pool: ArrayBufferLike = new ArrayBuffer(0)
  // Node's pool cannot be transferred. Bun has none, and transferring one result would detach others.
  const hasPool = allocateBuffer(1).buffer.byteLength > 1

  function reserveRegion(regionLength: number): void {
    const { buffer, byteOffset } = allocateBuffer(regionLength)
    pool = buffer
    sharedWords[POOL_REGION_START] = byteOffset
    sharedWords[POOL_REGION_END] = byteOffset + regionLength
  }

  function allocateInRegion(length: number): Buffer {
    const start = sharedWords[POOL_REGION_START]
    // Aligned like Node's own allocations, so that any typed array can view the result.
    sharedWords[POOL_REGION_START] = (start + length + 7) & ~7
    return new BufferView(pool, start, length)
  }

  function allocateOutput(length: number): Buffer {
    // Regions divide the pool evenly, and at most a quarter of one is left unused.
    const regionLength = NodeBuffer.poolSize >>> 3
    if (!hasPool || length >= regionLength >>> 2) return allocateBuffer(length)
    reserveRegion(regionLength)
    return allocateInRegion(length)
  }

  function takePendingOutput(length: number, outputBuffer?: Buffer): Buffer | undefined {
    const fits = outputBuffer !== undefined && length <= outputBuffer.length
    return operations.takePendingOutput(
      fits ? outputBuffer.subarray(0, length) : allocateOutput(length),
    )
  }

  return {
    name: 'native',
    simdLevel: addon.simdLevel,
    simdLevels: addon.simdLevels,
    sharedWords,
    sharedUnits: new Uint16Array(addon.sharedState),
    sharedBytes: new Uint8Array(addon.sharedState),
    operations,
    escapeCopiedText: addon.escapeCopiedText,
    escapeShortText: addon.escapeShortText,
    unescapeShortText: addon.unescapeShortText,
    getPool: () => pool,
    takeBytes: (length: number, outputBuffer) =>
      sharedWords[OUTPUT_LOCATION] === OUTPUT_IN_POOL
        ? allocateInRegion(length)
        : takePendingOutput(length, outputBuffer),
    // A string above EXTERNAL_STRING_THRESHOLD is made from bytes, to keep it outside V8's heap.
    takeString(result: number | Uint8Array) {
      if (typeof result !== 'number') {
        const { buffer, byteOffset, length } = result
        return bytesToString(createBufferView(buffer, byteOffset, length), 'latin1')
      }
      const encoding = sharedWords[OUTPUT_LOCATION] === OUTPUT_PENDING_UNITS ? 'utf16le' : 'latin1'
      const bytes = takePendingOutput(result)
      return bytes && bytesToString(bytes, encoding)
    },
  }
}
