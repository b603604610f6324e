// The benchmark's inputs: seeded text in several scripts, and pages.

import fs from 'node:fs'
import path from 'node:path'
import { bianma } from './library.ts'

const SOURCES = {
  plain: 'the_quick-brown.fox0123456789JumpsOverLazyDogs2027',
  english: 'Servers build addresses all day, and scrapers read whatever the web sends them. ',
  markup: '<li class="item"><a href="/news/list?id=42&sort=date">Read more, 50% off!</a></li>\n',
  chinese:
    '编码是把文字变成字节的规则，解码则正好相反。许多旧网站至今仍在使用国标码，抓取时必须先认出它们。',
  traditional:
    '編碼是把文字變成位元組的規則，解碼則正好相反。許多舊網站至今仍在使用大五碼，抓取時必須先認出它們。',
  japanese:
    '文字コードとは、文字をバイト列に変える規則のことです。古いサイトでは今もシフトJISが使われています。',
  korean: '인코딩은 글자를 바이트로 바꾸는 규칙입니다. 오래된 사이트는 지금도 완성형을 씁니다. ',
  russian: 'Кодировка превращает буквы в байты, а старые сайты до сих пор не перешли на Юникод. ',
  french:
    'Un codage change les caractères en octets ; à côté, le décodage fait l’opération inverse. ',
  vietnamese: 'Mã hóa là quy tắc biến chữ thành byte, còn giải mã thì ngược lại. ',
  emoji: '太好了😀 see you at 8 🎉🎉 thanks 👍 明天见 ',
  rare: '𠮷𠀀ᠮᠣᠩᠭᠣᠯབོད་ཡིག㐀㐁😀한글',
}

export type Script = keyof typeof SOURCES

/** Lengths in characters. The largest is 16 MB as UTF-16. */
export const SIZES = { tiny: 16, typical: 4096, '16 MB': 8 << 20 }

export const PAGE_SCRIPTS: Record<string, Script> = {
  gbk: 'chinese',
  big5: 'traditional',
  shift_jis: 'japanese',
  'euc-jp': 'japanese',
  'euc-kr': 'korean',
  'windows-1251': 'russian',
  'koi8-r': 'russian',
}

let seed = 1

/** Returns a seeded random integer in [0, `limit`). */
export function nextInt(limit: number): number {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0
  return Math.floor((seed / 2 ** 32) * limit)
}

export function setSeed(value: number): void {
  seed = value
}

/** Returns a flat string, as one that is read from a socket would be. */
export const flatten = (text: string): string => JSON.parse(JSON.stringify(text))

/** Joins random slices of a script's source, so that branch predictors cannot learn the text. */
export function createText(script: Script, length: number): string {
  const characters = Array.from(SOURCES[script].repeat(2))
  let joined = ''
  while (joined.length < Math.min(length, 1 << 18)) {
    const start = nextInt(characters.length / 2)
    joined += characters.slice(start, start + 4 + nextInt(20)).join('')
  }
  return flatten(
    joined
      .repeat(Math.ceil(length / joined.length))
      .slice(0, length)
      .replace(/[\ud800-\udbff]$/, '.'),
  )
}

/** Returns a case's `createInputs`: up to 256 different texts of each script, after `prepare`. */
export function createTextInputs<Input = string>(
  scripts: Script[],
  length: number,
  prepare = (text: string) => text as Input,
): () => Record<string, Input[]> {
  const count = Math.min(256, Math.ceil(2 ** 17 / length))
  return () => {
    setSeed(length)
    return Object.fromEntries(
      scripts.map((script) => [
        script,
        Array.from({ length: count }, () => prepare(createText(script, length))),
      ]),
    )
  }
}

export const createRandomBytes = (length: number): Uint8Array =>
  Buffer.alloc(length).map(() => nextInt(256))

function createSamplePage(encoding: string, paragraphCount: number): Buffer {
  const createParagraph = () =>
    `${createText('markup', 20 + nextInt(300))}<p>${createText(PAGE_SCRIPTS[encoding], 4 + nextInt(90))}</p>`
  const body = Array.from({ length: paragraphCount }, createParagraph).join('')
  return bianma.encode(`<meta charset="${encoding}">${body}`, encoding)
}

/** Reads the files of `pagesDirectory`/`encoding`, or generates samples if there is no `pagesDirectory`. */
export function loadPages(pagesDirectory: string | undefined, encoding: string): Buffer[] {
  if (pagesDirectory === undefined) {
    return [20, 100, 600].map((paragraphCount) => createSamplePage(encoding, paragraphCount))
  }
  const directory = path.join(pagesDirectory, encoding)
  if (!fs.existsSync(directory)) return []
  return fs.readdirSync(directory).map((name) => fs.readFileSync(path.join(directory, name)))
}

/** Writes a file of at least `byteLength` bytes that repeats the median GBK page, and returns its path. */
export function writeGbkFile(
  pagesDirectory: string | undefined,
  outputDirectory: string,
  byteLength: number,
): string {
  // Only pages that the strictest GBK decoders accept.
  const pages = loadPages(pagesDirectory, 'gbk')
    .filter((page) => !bianma.decode(page, 'cp936').includes('\ufffd'))
    .sort((a, b) => a.length - b.length)
  const page = pages[pages.length >> 1]
  const file = path.join(outputDirectory, 'page')
  fs.writeFileSync(file, Buffer.concat(Array(Math.ceil(byteLength / page.length)).fill(page)))
  return file
}
