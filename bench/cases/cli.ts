// `bianma convert`, against iconv(1) and a shell loop.

import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import { hash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import type { Case, Context } from '../case.ts'
import { bianma } from '../library.ts'
import { measureInterleaved } from '../measure.ts'
import { writeGbkFile } from '../texts.ts'

const section = 'Processes'
const BIN = path.join(import.meta.dirname, '..', '..', 'bin', 'bianma.js')
const FILE_COUNT = 10_000
/** The loop's cost is the same for each file, so it is timed on this many and scaled. */
const LOOP_FILE_COUNT = 400
const SHELL_LOOP =
  'for f in "$1"/*; do iconv -f "$(uchardet "$f")" -t UTF-8 "$f" > "$2/${f##*/}" || exit; done'
const NOTICES = [
  ['gbk', '图书馆自下周一起调整开放时间,请各位读者提前安排借阅和归还,如有问题请联系服务台。'],
  ['big5', '圖書館自下週一起調整開放時間,請各位讀者提前安排借閱和歸還,如有問題請聯絡服務台。'],
  ['utf-16', '本月的销售报告已经整理完毕,各地区的数字都比去年同期有所增长,详细情况请看附件。'],
  ['utf-8', '会议改在星期三下午举行,地点不变,请大家准时参加,并带上各自部门的工作计划。'],
]

const getConvertCommand = (...args: string[]): string[] => [
  process.execPath,
  BIN,
  'convert',
  ...args,
]

function timeCommand([command, ...args]: string[]): number {
  const startTime = performance.now()
  assert.equal(spawnSync(command, args, { stdio: 'ignore' }).status, 0, `${command} failed`)
  return performance.now() - startTime
}

/** Writes files of 4 to 40 lines in four charsets, and returns their texts. */
function writeSmallFiles(directory: string, fileCount: number): string[] {
  fs.mkdirSync(directory)
  return Array.from({ length: fileCount }, (_, index) => {
    const [charset, line] = NOTICES[index % NOTICES.length]
    const text = `${index} ${line}\r\n`.repeat(4 + (index % 37))
    fs.writeFileSync(path.join(directory, `${index}.txt`), bianma.encode(text, charset))
    return text
  })
}

function measureLargeFile(inputPath: string): number[] {
  const args = ['-f', 'gbk', '-t', 'utf-8', inputPath]
  // `bianma convert` would otherwise rewrite the first page's <meta>, which iconv(1) keeps.
  const commands = [getConvertCommand('--keep-declarations', ...args), ['iconv', ...args]]
  const [actual, expected] = commands.map(([command, ...rest]) =>
    hash('sha1', execFileSync(command, rest, { maxBuffer: Infinity, stdio: 'pipe' })),
  )
  assert.equal(actual, expected)
  return measureInterleaved(
    3,
    [getConvertCommand(...args), commands[1]].map((command) => () => timeCommand(command)),
  )
}

function measureSmallFiles(temporaryDirectory: string): number[] {
  function createContender(
    fileCount: number,
    getCommand: (input: string, output: string) => string[],
  ): () => number {
    const inputDirectory = path.join(temporaryDirectory, `input-${fileCount}`)
    const texts = writeSmallFiles(inputDirectory, fileCount)
    return () => {
      const outputDirectory = fs.mkdtempSync(path.join(temporaryDirectory, 'output-'))
      const elapsed = timeCommand(getCommand(inputDirectory, outputDirectory))
      for (const [index, text] of texts.entries()) {
        assert.equal(fs.readFileSync(path.join(outputDirectory, `${index}.txt`), 'utf8'), text)
      }
      return (elapsed * FILE_COUNT) / fileCount
    }
  }
  return measureInterleaved(3, [
    createContender(FILE_COUNT, (input, output) => getConvertCommand('--out-dir', output, input)),
    createContender(LOOP_FILE_COUNT, (input, output) => [
      'sh',
      '-c',
      SHELL_LOOP,
      'sh',
      input,
      output,
    ]),
  ])
}

export function createCases({ pagesDirectory }: Context): Case[] {
  return [
    {
      section,
      name: 'bianma convert, 200 MB of GBK',
      peer: 'iconv(1)',
      unit: 'ms',
      target: 2,
      measure: (directory) => measureLargeFile(writeGbkFile(pagesDirectory, directory, 200e6)),
    },
    {
      section,
      name: 'bianma convert --out-dir, 10,000 small files',
      peer: 'a loop of uchardet and iconv(1)',
      unit: 'ms',
      target: 10,
      measure: measureSmallFiles,
    },
  ]
}
