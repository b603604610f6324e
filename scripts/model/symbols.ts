// Counts the characters of emoticons and text art. crates/core/src/detect/model/symbols.rs reads
// the result.

import { getCharacterRange, getRepertoire, interpolate, toCost, toUniform } from './counts.ts'

/** Returns each cost, in ascending order, with the characters that have it. */
export function countSymbols(emoticons: string[]): [cost: number, characters: string][] {
  const inputMethodSymbols = new Set([
    ...getRepertoire('euc-jp', [0xa1, 0xa8]),
    ...getRepertoire('gbk', [0xa1, 0xa9]),
    ...getRepertoire('euc-kr', [0xa1, 0xa2]),
    ...getCharacterRange(0xa1, 0xbf),
    ...getCharacterRange(0xff61, 0xff9f),
  ])
  const probabilities = interpolate(
    [0.6, toUniform(emoticons.join('').replace(/\p{Cs}|[^\0-\uffff]/gu, ''))],
    [0.15, toUniform(getCharacterRange(0x20, 0x7e) + '\t\r\n')],
    [0.2, toUniform(inputMethodSymbols)],
  )
  const groups = Map.groupBy(probabilities.keys(), (each) => toCost(probabilities.getCount(each)))
  return Array.from(groups, ([cost, characters]): [number, string] => [
    cost,
    characters.sort().join(''),
  ]).sort(([a], [b]) => a - b)
}
