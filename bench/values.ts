// Generators of the short ASCII values that servers escape most.

import { createRandomBytes, nextInt } from './texts.ts'

const SAMPLE_COUNT = 128
const WORDS = 'red shoes new york price desc asc john smith order blue phone en active'.split(' ')

export const pickItem = <T>(items: T[]): T => items[nextInt(items.length)]
export const createSamples = <T>(create: () => T): T[] =>
  Array.from({ length: SAMPLE_COUNT }, create)
export const pickWord = (): string => pickItem(WORDS)
export const createNumber = (): number => nextInt(10 ** (1 + nextInt(7)))
const createDigits = (byteCount: number, encoding: BufferEncoding): string =>
  Buffer.from(createRandomBytes(byteCount)).toString(encoding)

export const VALUES: Record<string, () => string> = {
  numbers: () => `${createNumber()}`,
  'two words': () => `${pickWord()} ${pickWord()}`,
  'e-mail addresses': () => `${pickWord()}.${pickWord()}@example.com`,
  dates: () => new Date(1.7e12 + 10 * nextInt(2 ** 32)).toISOString(),
  UUIDs: () => [4, 2, 2, 2, 6].map((length) => createDigits(length, 'hex')).join('-'),
  tokens: () => createDigits(32 + 32 * nextInt(4), pickItem(['base64', 'base64url'])),
  'redirect URLs': () =>
    `https://example.com/${pickWord()}/${createNumber()}?from=${pickWord()}&id=${createNumber()}`,
  'small JSON': () =>
    JSON.stringify({ id: createNumber(), name: pickWord(), tags: [pickWord(), pickWord()] }),
}
