// node scripts/model/index.ts [--skip-fitting]
// Counts the tables of the text model from pinned public data, then fits the scorer's weights on
// the text that it held out. Needs cargo, npm, and Debian 12's apt-get.

import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { parseArgs } from 'node:util'
import {
  ALPHABETS,
  ASCII_LETTERS,
  type AlphabetCosts,
  countAlphabet,
  getAsciiBigramCosts,
} from './alphabets.ts'
import { createCases } from './cases.ts'
import { countCjk } from './cjk.ts'
import { type Corpus, loadCorpus } from './corpus.ts'
import { toCost } from './counts.ts'
import { LANGUAGES } from './languages.ts'
import { SOURCE_DIRECTORY, downloadSources, verifySources } from './sources.ts'
import { countSymbols } from './symbols.ts'

const CRATE_DIRECTORY = path.join(import.meta.dirname, '../../crates/core')
const TABLES_FILE = path.join(CRATE_DIRECTORY, 'src/detect/model/generated.rs')
const WEIGHTS_FILE = path.join(CRATE_DIRECTORY, 'src/detect/model/weights.rs')
const CASES_FILE = path.join(SOURCE_DIRECTORY, 'cases.tsv')
/** The character that stores a value of zero. */
const ZERO = '#'.charCodeAt(0)

/** Returns a Rust byte string with one printable character for each value of `rows`. */
function formatByteString(rows: number[][], rowsPerLine = 1): string {
  const lines = Array.from({ length: Math.ceil(rows.length / rowsPerLine) }, (_, index) => {
    const values = rows.slice(index * rowsPerLine, (index + 1) * rowsPerLine).flat()
    return String.fromCharCode(...values.map((value) => ZERO + value)).replaceAll('\\', '\\\\')
  })
  return `b"${lines.map((line) => `\\\n${line}`).join('')}"`
}

/** Returns a Rust string, with invisible and right-to-left characters escaped. */
function formatString(text: string): string {
  return `"${text.replace(/["\\\p{C}\p{M}\p{Z}\u0590-\u08ff]/gu, (each) => `\\u{${each.charCodeAt(0).toString(16)}}`)}"`
}

function formatAlphabet(script: string, { contextCount, letters }: AlphabetCosts): string[] {
  const variant = script[0].toUpperCase() + script.slice(1)
  return [
    `Alphabet { script: Script::${variant}, context_count: ${contextCount}, letters: &[`,
    ...letters.map(({ letter, context, unigramCost, rows }) => {
      const unit = `0x${letter.charCodeAt(0).toString(16).toUpperCase()}`
      return `Letter { unit: ${unit}, context: ${context}, unigram_cost: ${unigramCost}, rows: ${formatByteString(rows)} },`
    }),
    '] },',
  ]
}

function generateTables(corpus: Corpus): string {
  const scripts = Object.keys(ALPHABETS)
  const alphabets = scripts.map((script) => {
    const corpora = corpus.languages.filter(({ language }) =>
      script === 'kana' ? language.code === 'ja' : language.script === script,
    )
    return countAlphabet(script, corpora)
  })
  const [latin] = alphabets
  const maxWeight = Math.max(...LANGUAGES.map(({ weight }) => weight))
  const languageCosts = LANGUAGES.map(({ weight }) => toCost(weight / maxWeight))
  const letterCosts = ASCII_LETTERS.map((letter) =>
    toCost(latin.pooledCounts.getCount(`*${letter}`) / latin.pooledCounts.getCount('**')),
  )
  const lines = [
    '//! Written by scripts/model/index.ts. Do not edit.',
    'use super::tables::{Alphabet, Letter, Script};',
    `pub const LANGUAGES: [&str; ${LANGUAGES.length}] = ${JSON.stringify(LANGUAGES.map(({ code }) => code))};`,
    `pub const LATIN_LANGUAGE_COUNT: usize = ${latin.countsByLanguage.length};`,
    `pub const LANGUAGE_PRIORS: &[u8] = ${formatByteString([languageCosts])};`,
    `pub static ASCII_LETTERS: &[u8] = ${formatByteString([letterCosts])};`,
    `pub static ASCII_BIGRAMS: &[u8] = ${formatByteString(getAsciiBigramCosts(latin), 3)};`,
    `pub static ALPHABETS: [Alphabet; ${alphabets.length}] = [`,
    ...alphabets.flatMap((alphabet, index) => formatAlphabet(scripts[index], alphabet)),
    '];',
    'pub static SYMBOLS: &[(u8, &str)] = &[',
    ...countSymbols(corpus.emoticons.training).map(
      ([cost, text]) => `(${cost}, ${formatString(text)}),`,
    ),
    '];',
    ...Object.entries(countCjk(corpus)).map(
      ([name, rows]) =>
        `pub static ${name.toUpperCase()}: &[u8] = ${formatByteString(rows, 108 / rows[0].length)};`,
    ),
  ]
  return `${lines.join('\n')}\n`
}

const { values: options } = parseArgs({ options: { 'skip-fitting': { type: 'boolean' } } })
downloadSources()
const corpus = loadCorpus()
const tables = generateTables(corpus)
verifySources()
fs.writeFileSync(TABLES_FILE, tables)
fs.writeFileSync(CASES_FILE, createCases(corpus).join('\n'))
if (!options['skip-fitting']) {
  const example = ['--release', '--features=fitting', '--example=fit_weights']
  execFileSync('cargo', ['run', ...example, '--', CASES_FILE, WEIGHTS_FILE], {
    cwd: CRATE_DIRECTORY,
    stdio: 'inherit',
  })
}
