// Frequency tables, and the conversion of probabilities to costs.

/** Strings with their counts or weights. */
export type Frequencies = Iterable<readonly [string, number]>

/** The largest cost that one printable character can store. */
const MAX_COST = 91

/** Returns minus the logarithm of `probability`, in quarters of a nat. */
export function toCost(probability: number): number {
  return Math.max(0, Math.min(MAX_COST, Math.round(-4 * Math.log(probability))))
}

export class Counts extends Map<string, number> {
  getCount(key: string): number {
    return this.get(key) ?? 0
  }

  add(key: string, amount = 1): void {
    this.set(key, this.getCount(key) + amount)
  }
}

/** Returns the weighted sum of `parts`, each normalized to a distribution first. */
export function interpolate(...parts: [weight: number, part: Frequencies][]): Counts {
  const result = new Counts()
  for (const [weight, part] of parts) {
    const entries = [...part]
    const total = entries.reduce((sum, [, count]) => sum + count, 0)
    for (const [key, count] of entries) result.add(key, (weight * count) / total)
  }
  return result
}

/** Gives each of `keys` a count of 1. */
export function toUniform(keys: Iterable<string>): [string, number][] {
  return Array.from(keys, (key) => [key, 1])
}

/** Returns the characters from `first` to `last`, inclusive. */
export function getCharacterRange(first: number, last: number): string {
  return Array.from({ length: last - first + 1 }, (_, index) =>
    String.fromCharCode(first + index),
  ).join('')
}

/** Returns the characters of the EUC-style rows of `encoding` with the lead bytes in `leads`. */
export function getRepertoire(encoding: string, leads: [first: number, last: number]): string[] {
  const decoder = new TextDecoder(encoding)
  const characters = []
  for (let lead = leads[0]; lead <= leads[1]; lead++) {
    for (let trail = encoding === 'big5' ? 0x40 : 0xa1; trail <= 0xfe; trail++) {
      characters.push(decoder.decode(Uint8Array.of(lead, trail)))
    }
  }
  return characters.filter((character) => /^[^\p{Co}\ufffd]$/u.test(character))
}
