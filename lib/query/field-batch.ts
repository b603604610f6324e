// Collects the fields of a long query, so that one call decodes many values.

import type { UnescapeConfig } from '../engine/percent.ts'
import { MAX_ARGUMENT_LENGTH, MAX_PART_COUNT, decodeParts } from '../engine/query.ts'
import { type FieldRecord, addField } from './records.ts'

export class FieldBatch {
  private readonly query: string
  private readonly config: UnescapeConfig
  /** Alternating keys and values. With a `record`, only those that are not yet in it. */
  private readonly parts: string[]
  private readonly record: FieldRecord<string> | undefined
  /** The values that are not yet decoded, as for `decodeParts`. */
  private ranges: number[] = []
  private pendingCount = 0

  /** @param list receives the keys and values, instead of an object */
  constructor(query: string, config: UnescapeConfig, list: string[] | undefined) {
    this.query = query
    this.config = config
    this.parts = list ?? []
    this.record = list === undefined ? Object.create(null) : undefined
  }

  add(key: string, value: string): void {
    this.parts.push(key, value)
    if (++this.pendingCount === MAX_PART_COUNT) this.flush()
  }

  /** Adds a field whose value, of at most `MAX_ARGUMENT_LENGTH` code units, is yet to be decoded. */
  addEscaped(key: string, start: number, end: number): void {
    if (this.ranges.length > 0 && end - this.ranges[1] > MAX_ARGUMENT_LENGTH) this.flush()
    this.ranges.push(this.parts.length + 1, start, end)
    this.add(key, '')
  }

  /** Completes the fields so far, and returns the object. */
  flush(): FieldRecord<string> | undefined {
    const { parts, record } = this
    if (this.ranges.length > 0) decodeParts(this.query, this.ranges, this.config, parts)
    this.ranges = []
    this.pendingCount = 0
    if (record === undefined) return undefined
    for (let index = 0; index < parts.length; index += 2)
      addField(record, parts[index], parts[index + 1])
    parts.length = 0
    return record
  }
}
